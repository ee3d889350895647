#pragma once

#include "core/analyzer/instrument/Pointers.h"
#include "core/analyzer/instrument/StoreRecords.h"

namespace kp {

/// Records statements, conditions, calls, declarations and barriers, and ends loops once the recording is full. It must
/// come before those that rewrite expressions. Those that test the stores record them.
class Steps : public Analysis {
public:
    Steps(CheckContext& context, Pointers& pointers, const TraceTable& table)
        : m_context(context), m_rewriter(context.rewriter), m_records(*context.records), m_pointers(pointers),
          m_table(table)
    {
    }

    /// Of the kernel that has most local variables and arguments.
    int mostLocals() const { return m_mostLocals; }

    bool wants(const clang::Stmt& node) const override;
    QString rewrite(const clang::Stmt& node, const Next& next) override;
    QStringList parametersOf(const clang::FunctionDecl& function, bool isEntry) override;

private:
    void enterFunction();
    QString addingLocal(const QString& start, const QString& size, const QString& number);
    QString recordingAllOf(const clang::VarDecl& variable, const QString& value, const QString& bounds);
    QString declaring(const clang::DeclStmt& declarations);
    /// The variable of a `for` that the node gives its first value; else null.
    const clang::VarDecl* counterSetBy(const clang::Stmt& node) const;
    QString goingOn(const clang::Stmt& loop) const;
    QString breaking(const clang::CallExpr& call);
    /// The node's text with all that it records but its step.
    QString withRecords(const clang::Stmt& node, const Next& next);

    CheckContext& m_context;
    Rewriter& m_rewriter;
    StoreRecords& m_records;
    Pointers& m_pointers;
    const TraceTable& m_table;
    int m_locals = 0;
    int m_mostLocals = 0;
};

} // namespace kp
