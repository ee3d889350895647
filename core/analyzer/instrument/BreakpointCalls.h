#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/protocol/Program.h"
#include "core/protocol/Trace.h"

namespace kp {

/// Writes breakpoints into a program's text, as calls with their conditions. So Clang reads a condition where it
/// stands, with the variables and the macros of that place, and its accesses are checked like any other.
class BreakpointCalls {
public:
    static constexpr const char* prototype = "int kpx_breakpoint(int number, bool isMet);\n";

    /// Finds the statement of each. Throws InputError for one that has none.
    void locate(const std::vector<Breakpoint>& breakpoints, const clang::ASTContext& context);
    Program insertedInto(Program program) const;
    /// Turns a column of that text into one of the original.
    int originalColumn(const Place& place, int column) const;
    /// Throws InputError if Clang's error, which is a line of a build log, lies in a condition.
    void blameCondition(const QString& error) const;

private:
    struct Insertion {
        Place place;
        qsizetype offset = 0;
        QByteArray text;
    };

    std::vector<Insertion> m_insertions; // by offset
};

bool isBreakpointCall(const clang::Stmt& node);

} // namespace kp
