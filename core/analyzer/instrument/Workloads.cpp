#include "core/analyzer/instrument/Workloads.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

/// For one lane of a vector.
struct Effort {
    double flops = 0;
    double instructions = 1;
};

double widthOf(QualType type)
{
    const auto* vector = type->getAs<VectorType>();
    return vector ? vector->getNumElements() : 1;
}

bool isDouble(QualType type)
{
    const auto* vector = type->getAs<VectorType>();
    return (vector ? vector->getElementType() : type)->isSpecificBuiltinType(BuiltinType::Double);
}

/// Whether the user has asked for a double there, with a variable, a cast or a function.
bool namesDouble(const Stmt& node)
{
    const auto* value = dyn_cast<Expr>(&node);
    return value && isDouble(value->getType()) &&
           (value->isGLValue() || isa<ExplicitCastExpr, CompoundLiteralExpr, AsTypeExpr>(node) || userCallee(node) ||
            builtInCallee(node).contains(QRegularExpression("^(convert_|vload)")));
}

Effort effortOf(BinaryOperatorKind operation, bool isReal)
{
    if (operation == BO_Div || operation == BO_Rem)
        return {isReal ? 1.0 : 0, 8};
    const bool isArithmetic = operation == BO_Add || operation == BO_Sub || operation == BO_Mul;
    return {isReal && isArithmetic ? 1.0 : 0, operation == BO_Comma || operation == BO_Assign ? 0.0 : 1};
}

Effort effortOf(const QString& function, double lanes)
{
    static const QRegularExpression elementary(
        "^(a?(sin|cos|tan)(h|pi)?|atan2(pi)?|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow[nr]?|rootn|r?sqrt|cbrt|hypot|erfc?|"
        "[lt]gamma(_r)?|fmod|remainder|remquo|divide|recip)$");
    const QString name = QString(function).remove(QRegularExpression("^(native|half|fast)_"));
    if (name.contains(elementary))
        return {1, name == function ? 16.0 : 4};
    const QMap<QString, Effort> others{
        {"mad", {2, 1}},           {"fma", {2, 1}},    {"mix", {3, 2}},      {"dot", {2 - 1 / lanes, 1}},
        {"cross", {9 / lanes, 2}}, {"length", {2, 3}}, {"distance", {3, 4}}, {"normalize", {3, 4}},
        {"smoothstep", {7, 14}},   {"fdim", {1, 2}},   {"degrees", {1, 1}},  {"radians", {1, 1}}};
    return others.value(name);
}

} // namespace

Workload workloadOf(const Stmt& node)
{
    Effort effort;
    QualType type;
    if (const auto* update = dyn_cast<CompoundAssignOperator>(&node)) {
        type = update->getComputationResultType();
        effort = effortOf(BinaryOperator::getOpForCompoundAssignment(update->getOpcode()),
                          type->hasFloatingRepresentation());
    } else if (const auto* binary = dyn_cast<BinaryOperator>(&node)) {
        type = binary->getType();
        effort = effortOf(binary->getOpcode(), type->hasFloatingRepresentation());
    } else if (isa<UnaryOperator>(node) && targetOf(node)) {
        type = cast<Expr>(node).getType();
        effort = effortOf(BO_Add, type->hasFloatingRepresentation());
    } else if (const QString name = builtInCallee(node); !name.isEmpty() && cast<CallExpr>(node).getNumArgs() > 0) {
        type = cast<CallExpr>(node).getArg(name == "smoothstep" ? 2 : 0)->getType();
        effort = type->hasFloatingRepresentation() ? effortOf(name, widthOf(type)) : Effort();
    } else {
        return {};
    }
    Workload work{.flops = std::round(effort.flops * widthOf(type)),
                  .instructions = effort.instructions * widthOf(type)};
    if (isDouble(type)) {
        work.doubleFlops = work.flops;
        work.strayDoubleFlops = anyNode(&node, namesDouble) ? 0 : work.flops;
    }
    return work;
}

} // namespace kp
