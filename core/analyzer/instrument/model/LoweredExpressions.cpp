#include "core/analyzer/instrument/model/Lowering.h"

#include <QScopedValueRollback>

#include <clang/Lex/Lexer.h>

namespace kp {

using namespace clang;

Lowering::Numbers Lowering::value(const Expr& expression)
{
    constexpr int deepest = 400;
    const QScopedValueRollback nested(m_nesting, m_nesting + 1);
    m_model.isComplete &= m_nesting < deepest;
    Numbers values = m_nesting < deepest ? computed(*expression.IgnoreParens()) : Numbers();
    if (values.size() != partsOf(expression.getType()).size())
        return unknown(expression.getType());
    return values;
}

Lowering::Id Lowering::scalar(const Expr& expression)
{
    const Numbers values = value(expression);
    if (expression.getType()->isPointerType()) // only a null pointer has a negative memory
        return apply(Op::Less, number(-1), values.front());
    return values.size() == 1 ? values.front() : apply(Op::Unknown, KernelModel::none);
}

Lowering::Numbers Lowering::computed(const Expr& expression)
{
    if (expression.isLValue())
        return expression.getType()->isFunctionType() ? Numbers() : read(locate(expression));
    if (const auto* real = dyn_cast<FloatingLiteral>(&expression))
        return {literal(expression, real->getValueAsApproximateDouble())};
    if (const auto* conversion = dyn_cast<CastExpr>(&expression))
        return cast(*conversion);
    if (const auto* operation = dyn_cast<UnaryOperator>(&expression))
        return unary(*operation);
    if (const auto* operation = dyn_cast<BinaryOperator>(&expression))
        return binary(*operation);
    if (const auto* choice = dyn_cast<ConditionalOperator>(&expression))
        return conditional(*choice);
    if (const auto* list = dyn_cast<InitListExpr>(&expression))
        return listed(*list);
    if (isa<MemberExpr, ExtVectorElementExpr, CompoundLiteralExpr>(expression))
        return read(locate(expression));
    if (isa<ImplicitValueInitExpr>(expression))
        return Numbers(partsOf(expression.getType()).size(), number(0));
    if (const auto* call = dyn_cast<CallExpr>(&expression)) {
        std::vector<Numbers> arguments;
        for (const Expr* argument : call->arguments())
            arguments.push_back(value(*argument));
        const FunctionDecl* callee = userCallee(*call);
        return callee ? inlineCall(*callee, arguments) : builtIn(*call, builtInCallee(*call), arguments);
    }
    if (const auto constant = constantValue(expression, m_context))
        return {literal(expression, static_cast<double>(*constant))};
    Numbers operands;
    for (const Stmt* child : expression.children()) {
        if (const auto* operand = dyn_cast_or_null<Expr>(child))
            std::ranges::copy(value(*operand), std::back_inserter(operands));
        else
            lower(child);
    }
    return unknown(expression.getType(), operands);
}

Lowering::Id Lowering::literal(const Expr& expression, double value)
{
    const SourceLocation location = expression.getBeginLoc();
    const auto& macros = m_model.macros;
    if (macros.empty() || !location.isMacroID())
        return number(value);
    const QString name =
        toText(Lexer::getImmediateMacroName(location, m_context.getSourceManager(), m_context.getLangOpts()));
    const auto macro = std::ranges::find(macros, name, &KernelModel::Macro::name);
    return macro == macros.end() ? number(value)
                                 : node({.op = Op::Macro, .index = static_cast<int>(macro - macros.begin())});
}

Lowering::Numbers Lowering::cast(const CastExpr& cast)
{
    const Expr& operand = *cast.getSubExpr();
    switch (cast.getCastKind()) {
    case CK_ArrayToPointerDecay: {
        const Location array = locate(operand);
        return array.memory == KernelModel::none ? Numbers() : Numbers{array.memory, array.offset};
    }
    case CK_NullToPointer:
        return {number(-1), number(0)};
    case CK_VectorSplat:
        return Numbers(partsOf(cast.getType()).size(), kept({scalar(operand)}).front());
    case CK_IntegralToBoolean:
    case CK_FloatingToBoolean:
    case CK_PointerToBoolean:
        return {apply(Op::Not, apply(Op::Not, scalar(operand)))};
    default:
        return converted(value(operand), operand.getType(), cast.getType());
    }
}

Lowering::Numbers Lowering::converted(Numbers values, QualType from, QualType to)
{
    from = scalarTypeOf(from);
    to = scalarTypeOf(to);
    if (!to->isIntegerType() || !from->isArithmeticType())
        return values;
    const std::uint64_t bytes = sizeOf(to, m_context);
    for (Id& one : values) {
        if (from->isRealFloatingType())
            one = apply(Op::Truncate, one);
        else if (to->isUnsignedIntegerType() && bytes == 1 && sizeOf(from, m_context) > 1)
            one = apply(Op::BitAnd, one, number(255));
    }
    return values;
}

Lowering::Numbers Lowering::unary(const UnaryOperator& operation)
{
    const Expr& operand = *operation.getSubExpr();
    const QualType type = operand.getType();
    if (operation.getOpcode() == UO_AddrOf) {
        const Location location = locate(operand);
        return location.memory == KernelModel::none ? Numbers() : Numbers{location.memory, location.offset};
    }
    if (operation.isIncrementDecrementOp()) {
        const Location location = locate(operand);
        const Numbers before = kept(read(location));
        Numbers after =
            arithmetic(operation.isIncrementOp() ? BO_Add : BO_Sub, before, {number(1)}, type, m_context.IntTy);
        write(location, after);
        return operation.isPostfix() ? before : after;
    }
    if (operation.getOpcode() == UO_LNot && !type->isVectorType())
        return {apply(Op::Not, scalar(operand))};
    Numbers values = value(operand);
    for (Id& one : values) {
        if (operation.getOpcode() == UO_Minus || operation.getOpcode() == UO_Not)
            one = apply(Op::Subtract, number(operation.getOpcode() == UO_Not ? -1 : 0), one);
        else if (operation.getOpcode() == UO_LNot)
            one = apply(Op::Not, one);
    }
    return values;
}

Lowering::Numbers Lowering::binary(const BinaryOperator& operation)
{
    const Expr& left = *operation.getLHS();
    const Expr& right = *operation.getRHS();
    if (operation.isCommaOp()) {
        value(left);
        return value(right);
    }
    if (operation.isAssignmentOp()) {
        Numbers values = value(right);
        const Location location = locate(left);
        if (const auto* compound = dyn_cast<CompoundAssignOperator>(&operation))
            values = converted(arithmetic(BinaryOperator::getOpForCompoundAssignment(operation.getOpcode()),
                                          read(location), values, compound->getComputationLHSType(), right.getType()),
                               compound->getComputationResultType(), left.getType());
        write(location, values);
        return location.memory == KernelModel::none ? read(location) : values;
    }
    if (operation.isLogicalOp() && !operation.getType()->isVectorType()) {
        const bool isAnd = operation.getOpcode() == BO_LAnd;
        const Id first = kept({scalar(left)}).front();
        Id second = KernelModel::none;
        if (auto steps = stepsOf([&] { second = scalar(right); }); !steps.empty())
            m_steps.push_back({.kind = Step::Kind::If, .value = isAnd ? first : apply(Op::Not, first), .body = steps});
        return {apply(isAnd ? Op::And : Op::Or, first, second)};
    }
    const Numbers first = value(left);
    return arithmetic(operation.getOpcode(), first, value(right), left.getType(), right.getType());
}

Lowering::Numbers Lowering::arithmetic(BinaryOperatorKind kind, const Numbers& a, const Numbers& b, QualType aType,
                                       QualType bType)
{
    if (a.empty() || b.empty())
        return {};
    if (bType->isPointerType() && !aType->isPointerType())
        return arithmetic(kind, b, a, bType, aType);
    if (aType->isPointerType()) {
        const QualType element = aType->getPointeeType();
        const Id size = number(element->isIncompleteType() ? 1 : static_cast<double>(sizeOf(element, m_context)));
        if (!bType->isPointerType())
            return {a[0], apply(kind == BO_Add ? Op::Add : Op::Subtract, a[1], apply(Op::Multiply, b[0], size))};
        if (kind == BO_Sub)
            return {apply(Op::Quotient, apply(Op::Subtract, a[1], b[1]), size)};
        const std::size_t part = BinaryOperator::isEqualityOp(kind) && m_model.nodes[b[0]].number < 0 ? 0 : 1;
        return arithmetic(kind, {a[part]}, {b[part]}, m_context.LongTy, m_context.LongTy);
    }
    static const std::map<BinaryOperatorKind, Op> ops{
        {BO_Add, Op::Add},       {BO_Sub, Op::Subtract},  {BO_Mul, Op::Multiply},   {BO_Div, Op::Quotient},
        {BO_Rem, Op::Remainder}, {BO_Shl, Op::ShiftLeft}, {BO_Shr, Op::ShiftRight}, {BO_And, Op::BitAnd},
        {BO_Or, Op::BitOr},      {BO_Xor, Op::BitXor},    {BO_LAnd, Op::And},       {BO_LOr, Op::Or},
        {BO_EQ, Op::Equal},      {BO_NE, Op::Equal},      {BO_LT, Op::Less},        {BO_GT, Op::Less},
        {BO_LE, Op::Less},       {BO_GE, Op::Less}};
    if (!ops.contains(kind))
        return {};
    const QualType type = scalarTypeOf(aType);
    Numbers results;
    for (std::size_t lane = 0; lane < std::max(a.size(), b.size()); ++lane) {
        KernelModel::Node result{kind == BO_Div && type->isRealFloatingType() ? Op::Divide : ops.at(kind),
                                 {a[lane % a.size()], b[lane % b.size()], KernelModel::none}};
        result.isUnsigned = type->isUnsignedIntegerType();
        if (kind == BO_GT || kind == BO_LE)
            std::swap(result.operands[0], result.operands[1]);
        results.push_back(kind == BO_NE || kind == BO_LE || kind == BO_GE ? apply(Op::Not, node(result))
                                                                          : node(result));
    }
    return results;
}

Lowering::Numbers Lowering::conditional(const ConditionalOperator& choice)
{
    const Expr& condition = *choice.getCond();
    const Numbers tests = kept(condition.getType()->isVectorType() ? value(condition) : Numbers{scalar(condition)});
    Numbers first;
    Numbers second;
    Step step{.kind = Step::Kind::If, .value = tests.front()};
    step.body = stepsOf([&] { first = value(*choice.getTrueExpr()); });
    step.otherwise = stepsOf([&] { second = value(*choice.getFalseExpr()); });
    if (tests.size() > 1) // each lane chooses for itself, and both sides are done
        step.value = apply(Op::Unknown, KernelModel::none);
    if (!step.body.empty() || !step.otherwise.empty())
        m_steps.push_back(std::move(step));
    Numbers results;
    for (std::size_t lane = 0; first.size() == second.size() && lane < first.size(); ++lane)
        results.push_back(apply(Op::Select, tests[lane % tests.size()], first[lane], second[lane]));
    return results;
}

Lowering::Numbers Lowering::listed(const InitListExpr& list)
{
    const std::size_t count = partsOf(list.getType()).size();
    Numbers values;
    for (const Expr* item : list.inits()) {
        if (count > 0)
            std::ranges::copy(value(*item), std::back_inserter(values));
    }
    values.resize(count, number(0));
    return values;
}

} // namespace kp
