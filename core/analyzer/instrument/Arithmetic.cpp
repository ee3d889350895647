#include "core/analyzer/instrument/Arithmetic.h"

#include <QRegularExpression>

#include <cmath>

namespace kp {

using namespace clang;

namespace {

struct Update {
    BinaryOperatorKind operation;
    QualType type; ///< in which it is computed
    const Expr* right;
};

Update updateIn(const Stmt& node)
{
    if (const auto* assignment = dyn_cast<CompoundAssignOperator>(&node))
        return {BinaryOperator::getOpForCompoundAssignment(assignment->getOpcode()),
                assignment->getComputationResultType(), assignment->getRHS()};
    const auto& step = cast<UnaryOperator>(node);
    return {step.isIncrementOp() ? BO_Add : BO_Sub, step.getType(), nullptr};
}

QualType scalarOf(QualType type)
{
    return type->isVectorType() ? type->castAs<VectorType>()->getElementType() : type;
}

/// Written out, as a variable of the program can hide `any` and `all`.
QStringList lanesOf(const QString& value, QualType type)
{
    if (!type->isVectorType())
        return {value};
    QStringList lanes;
    for (unsigned lane = 0; lane < type->castAs<VectorType>()->getNumElements(); ++lane)
        lanes.append(phrase("%1.s%2", value, QString::number(lane, 16)));
    return lanes;
}

/// As in `count += 0.5f`.
bool convertsToInteger(const Stmt& update)
{
    const auto* assignment = dyn_cast<CompoundAssignOperator>(&update);
    return assignment && assignment->getComputationResultType()->isFloatingType() &&
           assignment->getType()->isIntegerType() && !assignment->getType()->isBooleanType();
}

bool isDivision(BinaryOperatorKind operation)
{
    return operation == BO_Div || operation == BO_Rem;
}

/// "int", "ulong", "short4".
QString integerName(QualType type, const ASTContext& context)
{
    const QualType scalar = scalarOf(type);
    constexpr std::array names{"char", "short", "int", "long"};
    return phrase("%1%2%3", scalar->isSignedIntegerOrEnumerationType() ? "" : "u",
                  names.at(std::countr_zero(sizeOf(scalar, context))),
                  type->isVectorType() ? toText(type->castAs<VectorType>()->getNumElements()) : QString());
}

} // namespace

bool Arithmetic::checks(BinaryOperatorKind operation, QualType type, const Expr* right) const
{
    if (!scalarOf(type)->isIntegerType())
        return false;
    if (isDivision(operation)) {
        const std::int64_t divisor = constantValue(*right->IgnoreParenImpCasts(), m_context.ast()).value_or(0);
        return divisor == 0 || divisor == -1;
    }
    return m_context.sanitizes() && (operation == BO_Add || operation == BO_Sub || operation == BO_Mul) &&
           type->isSignedIntegerType() && sizeOf(type, m_context.ast()) >= 4;
}

QString Arithmetic::computing(const Stmt& node, BinaryOperatorKind operation, QualType type, const QString& left,
                              const QString& right)
{
    const QString name = integerName(type, m_context.ast());
    const QString symbol = toText(BinaryOperator::getOpcodeStr(operation));
    const QString site = m_context.site(node, Finding::Access::None, phrase("%1 in %2", symbol, name));
    if (type->isVectorType()) {
        const QString divisor = m_rewriter.freshName();
        QStringList zeros;
        for (const QString& lane : lanesOf(divisor, type))
            zeros.append('!' + lane);
        return phrase("((%1) %2 ({ %3 %4 = (%5); if (%6) kpx_report(%7, KPX_DIVISION_BY_ZERO, 0, 0, 0); %4 == (%3)0 ? "
                      "(%3)1 : %4; }))",
                      left, symbol, name, divisor, right, zeros.join(" || "), site);
    }
    static const std::map<BinaryOperatorKind, const char*> helpers{
        {BO_Add, "add"}, {BO_Sub, "subtract"}, {BO_Mul, "multiply"}, {BO_Div, "divide"}, {BO_Rem, "remainder"}};
    return phrase(" kpx_%1_%2(%3, (%4), (%5))", helpers.at(operation), name, site, left, right);
}

bool Arithmetic::checksUpdate(const Stmt& update) const
{
    if (!isa<CompoundAssignOperator, UnaryOperator>(update))
        return false;
    const auto [operation, type, right] = updateIn(update);
    return checks(operation, type, right) || (m_context.sanitizes() && convertsToInteger(update));
}

QString Arithmetic::updating(const Stmt& update, const QString& value, const QString& operand)
{
    const auto [operation, type, right] = updateIn(update);
    if (checksUpdate(update) && convertsToInteger(update))
        return phrase("%1 = %2;", value,
                      convertible(cast<Expr>(update),
                                  phrase("%1 %2 (%3)", value, toText(BinaryOperator::getOpcodeStr(operation)), operand),
                                  type));
    if (checksUpdate(update))
        return phrase("%1 = %2;", value, computing(update, operation, type, value, right ? operand : "1"));
    if (!right)
        return (operation == BO_Add ? "++" : "--") + value + ';';
    return phrase("%1 %2= %3;", value, toText(BinaryOperator::getOpcodeStr(operation)), operand);
}

/// The value, after a test that the conversion's type holds it once it is rounded.
QString Arithmetic::convertible(const Expr& conversion, const QString& value, QualType type)
{
    // Of the distances from the lowest value, and from the one after the highest. They are exact where they are small.
    static const QMap<QString, std::pair<const char*, const char*>> limits{
        {"rte", {">= -0.5f", "< -0.5f"}}, {"rtp", {"> -1", "<= -1"}}, {"rtn", {">= 0", "< 0"}}};
    const auto [above, below] = limits.value(builtInCallee(conversion).right(3), {"> -1", "< 0"});
    const QualType scalar = scalarOf(conversion.getType());
    const bool isSigned = scalar->isSignedIntegerOrEnumerationType();
    const int bits = static_cast<int>(8 * sizeOf(scalar, m_context.ast())) - (isSigned ? 1 : 0);
    const QString site = m_context.site(conversion, Finding::Access::None, integerName(scalar, m_context.ast()));
    const QString copy = m_rewriter.freshName();
    QStringList tests;
    for (const QString& lane : lanesOf(copy, type))
        tests.append(phrase(
            "if (!(%1 + %2 %3 && %1 - 0x1p%4f %5)) kpx_report(%6, KPX_BAD_CONVERSION, 0, as_uint((float)%1), 0);", lane,
            isSigned ? phrase("0x1p%1f", bits) : "0.0f", above, bits, below, site));
    return phrase("({ __auto_type %1 = (%2); %3 %1; })", copy, value, tests.join(" else "));
}

QString Arithmetic::rewrite(const Stmt& node, const Next& next)
{
    if (const auto* operation = dyn_cast<BinaryOperator>(&node);
        operation && !operation->getLHS()->getType()->isPointerType() &&
        checks(operation->getOpcode(), operation->getType(), operation->getRHS())) {
        const QString left = m_rewriter.text(operation->getLHS());
        return computing(node, operation->getOpcode(), operation->getType(), left,
                         m_rewriter.text(operation->getRHS()));
    }
    if (!m_context.sanitizes())
        return next();
    if (const auto* minus = dyn_cast<UnaryOperator>(&node);
        minus && minus->getOpcode() == UO_Minus && checks(BO_Sub, minus->getType(), nullptr))
        return computing(node, BO_Sub, minus->getType(), "0", m_rewriter.text(minus->getSubExpr()));

    static const QRegularExpression unsaturated(R"(^convert_u?(char|short|int|long)\d*(_rt.)?$)");
    const Expr* converted = nullptr;
    if (const auto* conversion = dyn_cast<CastExpr>(&node);
        conversion && conversion->getCastKind() == CK_FloatingToIntegral)
        converted = conversion->getSubExpr();
    if (builtInCallee(node).contains(unsaturated))
        converted = cast<CallExpr>(node).getArg(0);
    if (!converted || !converted->getType()->hasFloatingRepresentation())
        return next();
    return m_rewriter.spliced(
        node, {{converted, convertible(cast<Expr>(node), m_rewriter.text(converted), converted->getType())}});
}

} // namespace kp
