#pragma once

#include "core/analyzer/instrument/ProgramFacts.h"
#include "core/analyzer/instrument/Rewriter.h"

namespace kp {

class Counting;
class StoreRecords;

/// What the analyses of a checked program share: its table of sites and objects, and the state of its variables.
class CheckContext {
public:
    CheckContext(Rewriter& shared, const ProgramFacts& known, CheckTable& filled, bool sanitizes)
        : rewriter(shared), facts(known), table(filled), m_sanitizes(sanitizes)
    {
    }

    Rewriter& rewriter;
    const ProgramFacts& facts;
    CheckTable& table;
    StoreRecords* records = nullptr; ///< null unless the program is traced
    Counting* counting = nullptr;    ///< null unless it is profiled
    /// Subscripts and reads of images that were tested before the loop in hand.
    std::set<const clang::Stmt*> proven;

    clang::ASTContext& ast() const { return rewriter.context(); }
    bool sanitizes() const { return m_sanitizes; }

    /// "kpx, 7": the first arguments of a helper that may report a fault at this node.
    QString site(const clang::Stmt& node, Finding::Access access = Finding::Access::None, const QString& detail = {},
                 const Place& related = {});
    /// A sentence for the user on something that is not checked.
    void noteGap(const QString& text);

    void beginFunction();
    /// An expression for the variable's kpx_bounds. Without `withAddress` they start at 0, so that the variable can
    /// stay in registers.
    QString boundsOf(const clang::VarDecl& variable, bool withAddress);
    /// Whether Sanitize follows the variable's bytes: for races if it is local, and until they are set if it is
    /// private.
    bool isFollowed(const clang::VarDecl& variable) const;
    /// The statements that make the declared variables uninitialised again.
    QString forgetting(const clang::DeclStmt& declarations) const;

private:
    int objectFor(const clang::VarDecl& variable);

    bool m_sanitizes;
    std::map<const clang::VarDecl*, int> m_objects;
    std::map<const clang::VarDecl*, QString> m_setFlags;         // a byte for each byte of a private variable
    std::map<const clang::VarDecl*, std::uint64_t> m_firstCells; // of local variables, in their group's shadow memory
};

} // namespace kp
