#pragma once

#include "core/analyzer/instrument/Rewriter.h"

namespace kp {

/// A loop such as `for (int k = start; k < end; k += step)`, and what can be said of its indices before it begins.
class CountedLoop {
public:
    /// Nothing unless the counter rises between values that the loop does not change.
    static std::optional<CountedLoop> of(const clang::Stmt& loop, Rewriter& rewriter);

    /// An expression for the kpx_range of the counter.
    QString range() const;
    bool declares(const clang::VarDecl& variable) const { return m_own.contains(&variable); }
    bool isFixed(const clang::VarDecl& variable) const { return !m_changed.contains(&variable) && !declares(variable); }
    /// The index for the counter's first value and for the one after, as two arguments. Nothing unless it is a sum of
    /// multiples of the counter, which is safe to evaluate before the loop.
    std::optional<QString> firstTwoValues(const clang::Expr& index) const;

private:
    CountedLoop(const clang::ForStmt& loop, Rewriter& rewriter);

    bool dependsOnCounter(const clang::Expr* expression) const;
    bool isFixedValue(const clang::Expr* expression) const;
    bool isLinear(const clang::Expr* expression, std::uint64_t bytes) const;
    /// With that text for the counter, and with the loop's own constants written out.
    QString valueWith(const clang::Stmt& node, const QString& counter) const;

    Rewriter* m_rewriter;
    std::set<const clang::VarDecl*> m_changed;
    std::set<const clang::VarDecl*> m_own; // declared in the loop
    const clang::VarDecl* m_counter = nullptr;
    const clang::Expr* m_start = nullptr;
    const clang::BinaryOperator* m_test = nullptr;
    const clang::Expr* m_step = nullptr; // null for ++
};

} // namespace kp
