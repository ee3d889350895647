#pragma once

#include "core/analyzer/instrument/Tree.h"

#include <map>

namespace kp {

/// Works out which bytes of a struct or a vector matter. Copying one that is set only in part is common, and harmless
/// unless an unset part goes on to a buffer or into a number.
class ValueUses {
public:
    enum class Use : std::uint8_t { None, Perhaps, Surely };
    using Uses = std::vector<Use>; ///< one for each byte

    ValueUses(const FunctionSet& functions, const clang::ASTContext& context);

    /// Of a value that is loaded, or of the old one in a compound assignment. Padding and unions have no use.
    Uses of(const clang::Expr& value);

private:
    Uses all(clang::QualType type, Use use) const;
    Uses inParent(const clang::Expr& value);
    Uses inCall(const clang::Expr& value, const clang::CallExpr& call);
    Uses laneByLane(clang::QualType type, clang::QualType resultType, const Uses& ofResult) const;
    Uses afterStore(const clang::Expr& store);
    /// By the function's reads of the variable that come after that node, or by all if it is null.
    Uses inVariable(const clang::VarDecl& variable, const clang::Stmt* after);
    /// For each byte of a part, which byte of the whole it is. Empty if an index decides on that.
    std::vector<std::uint64_t> bytesWithin(const clang::Expr& part, const clang::Expr& whole) const;

    const clang::ASTContext& m_context;
    std::map<const clang::Stmt*, const clang::Stmt*> m_parents;
    std::map<const clang::Stmt*, const clang::FunctionDecl*> m_returning;
    std::map<const clang::Expr*, Uses> m_known;
};

} // namespace kp
