#pragma once

#include "core/analyzer/instrument/CheckContext.h"

namespace kp {

/// Integer division by zero, and for Sanitize also signed overflow and floats that no integer can hold.
class Arithmetic : public Analysis {
public:
    explicit Arithmetic(CheckContext& context) : m_context(context), m_rewriter(context.rewriter) {}

    /// Whether this compound assignment, ++ or -- needs a check.
    bool checksUpdate(const clang::Stmt& update) const;
    /// A statement that does it to the variable `value`. `operand` is the right side's text.
    QString updating(const clang::Stmt& update, const QString& value, const QString& operand);

    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    bool checks(clang::BinaryOperatorKind operation, clang::QualType type, const clang::Expr* right) const;
    QString computing(const clang::Stmt& node, clang::BinaryOperatorKind operation, clang::QualType type,
                      const QString& left, const QString& right);
    QString convertible(const clang::Expr& conversion, const QString& value, clang::QualType type);

    CheckContext& m_context;
    Rewriter& m_rewriter;
};

} // namespace kp
