#include "core/analyzer/instrument/Tree.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

void forEachNode(const Stmt* node, const std::function<void(const Stmt&)>& visit)
{
    if (!node)
        return;
    visit(*node);
    for (const Stmt* child : node->children())
        forEachNode(child, visit);
}

bool anyNode(const Stmt* node, const std::function<bool(const Stmt&)>& test)
{
    return node &&
           (test(*node) || llvm::any_of(node->children(), [&](const Stmt* child) { return anyNode(child, test); }));
}

std::vector<const FunctionDecl*> definedFunctions(const ASTContext& context)
{
    std::vector<const FunctionDecl*> functions;
    for (const Decl* declaration : context.getTranslationUnitDecl()->decls()) {
        if (const auto* function = dyn_cast<FunctionDecl>(declaration);
            function && function->doesThisDeclarationHaveABody())
            functions.push_back(function);
    }
    return functions;
}

const FunctionDecl* userCallee(const Stmt& node)
{
    const auto* call = dyn_cast<CallExpr>(&node);
    return call && call->getDirectCallee() ? call->getDirectCallee()->getDefinition() : nullptr;
}

QString builtInCallee(const Stmt& node)
{
    const auto* call = dyn_cast<CallExpr>(&node);
    return call && call->getDirectCallee() && !userCallee(node) ? toText(call->getDirectCallee()->getName())
                                                                : QString();
}

bool isKernel(const FunctionDecl& function)
{
    return function.hasAttr<OpenCLKernelAttr>();
}

bool isLoop(const Stmt& node)
{
    return isa<ForStmt, WhileStmt, DoStmt>(node);
}

const Stmt* bodyOf(const Stmt& loop)
{
    if (const auto* counting = dyn_cast<ForStmt>(&loop))
        return counting->getBody();
    return isa<WhileStmt>(loop) ? cast<WhileStmt>(loop).getBody() : cast<DoStmt>(loop).getBody();
}

bool isCollective(const Stmt& node)
{
    static const QRegularExpression collective("^(barrier$|work_group_|async_work_group_|wait_group_events)");
    return builtInCallee(node).contains(collective);
}

bool leadsTo(const Stmt* node, const std::function<bool(const Stmt&)>& test)
{
    FunctionSet seen;
    const std::function<bool(const Stmt&)> passes = [&](const Stmt& part) {
        const FunctionDecl* callee = userCallee(part);
        return test(part) || (callee && seen.insert(callee).second && anyNode(callee->getBody(), passes));
    };
    return anyNode(node, passes);
}

const Expr* conditionOf(const Stmt& node)
{
    if (const auto* choice = dyn_cast<IfStmt>(&node))
        return choice->getCond();
    if (const auto* loop = dyn_cast<ForStmt>(&node))
        return loop->getCond();
    if (const auto* loop = dyn_cast<WhileStmt>(&node))
        return loop->getCond();
    if (const auto* loop = dyn_cast<DoStmt>(&node))
        return loop->getCond();
    if (const auto* choice = dyn_cast<SwitchStmt>(&node))
        return choice->getCond();
    if (const auto* choice = dyn_cast<ConditionalOperator>(&node))
        return choice->getCond();
    const auto* operation = dyn_cast<BinaryOperator>(&node);
    return operation && operation->isLogicalOp() ? operation->getLHS() : nullptr;
}

const VarDecl* variableIn(const Expr* expression)
{
    const auto* reference = dyn_cast_or_null<DeclRefExpr>(expression ? expression->IgnoreParenImpCasts() : nullptr);
    return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

const Expr* targetOf(const Stmt& node)
{
    if (const auto* operation = dyn_cast<BinaryOperator>(&node))
        return operation->isAssignmentOp() ? operation->getLHS() : nullptr;
    const auto* step = dyn_cast<UnaryOperator>(&node);
    return step && step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
}

const Expr* decayedArray(const Expr* expression)
{
    const auto* cast = dyn_cast<ImplicitCastExpr>(expression->IgnoreParens());
    return cast && cast->getCastKind() == CK_ArrayToPointerDecay ? cast->getSubExpr()->IgnoreParens() : nullptr;
}

const Expr* wholeOf(const Expr* lvalue)
{
    lvalue = lvalue->IgnoreParens();
    if (const auto* member = dyn_cast<MemberExpr>(lvalue))
        return member->isArrow() ? nullptr : member->getBase()->IgnoreParens();
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(lvalue))
        return lanes->isArrow() ? nullptr : lanes->getBase()->IgnoreParens();
    const auto* subscript = dyn_cast<ArraySubscriptExpr>(lvalue);
    if (!subscript)
        return nullptr;
    const Expr* base = subscript->getBase();
    return base->getType()->isVectorType() ? base->IgnoreParens() : decayedArray(base);
}

const Expr* rootOf(const Expr* lvalue)
{
    return wholeOf(lvalue) ? rootOf(wholeOf(lvalue)) : lvalue->IgnoreParens();
}

const Expr* pointerOf(const Expr* root)
{
    if (const auto* member = dyn_cast<MemberExpr>(root))
        return member->getBase();
    if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(root))
        return lanes->getBase();
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(root))
        return subscript->getBase();
    const auto* star = dyn_cast<UnaryOperator>(root);
    return star && star->getOpcode() == UO_Deref ? star->getSubExpr() : nullptr;
}

std::set<const VarDecl*> exposedVariables(const FunctionDecl& function)
{
    std::set<const VarDecl*> exposed;
    forEachNode(function.getBody(), [&](const Stmt& node) {
        if (const auto* address = dyn_cast<UnaryOperator>(&node); address && address->getOpcode() == UO_AddrOf)
            exposed.insert(variableIn(rootOf(address->getSubExpr())));
    });
    return exposed;
}

std::optional<std::int64_t> constantValue(const Expr& expression, const ASTContext& context)
{
    Expr::EvalResult result;
    if (!expression.getType()->isIntegralOrEnumerationType() || !expression.EvaluateAsInt(result, context))
        return std::nullopt;
    const llvm::APSInt& value = result.Val.getInt();
    return value.isSigned() ? value.getSExtValue() : static_cast<std::int64_t>(value.getZExtValue());
}

bool isNullConstant(const Expr& expression, ASTContext& context)
{
    return expression.getType()->isPointerType() &&
           expression.IgnoreParenCasts()->isNullPointerConstant(context, Expr::NPC_NeverValueDependent);
}

bool isOpaque(QualType type)
{
    return type->isOpenCLSpecificType() || type->isAtomicType() || type->isBlockPointerType();
}

MemorySpace spaceOf(QualType type)
{
    switch (type.getAddressSpace()) {
    case LangAS::opencl_global:
        return MemorySpace::Global;
    case LangAS::opencl_constant:
        return MemorySpace::Constant;
    case LangAS::opencl_local:
        return MemorySpace::Local;
    case LangAS::opencl_generic:
        return MemorySpace::Generic;
    default:
        return MemorySpace::Private;
    }
}

std::uint64_t sizeOf(QualType type, const ASTContext& context)
{
    return type->isIncompleteType() ? 1 : context.getTypeSizeInChars(type).getQuantity();
}

std::uint64_t sizeWithoutPadding(QualType type, const ASTContext& context)
{
    const auto* vector = type->getAs<VectorType>();
    return vector ? vector->getNumElements() * sizeOf(vector->getElementType(), context) : sizeOf(type, context);
}

QString typeText(QualType type, const ASTContext& context)
{
    return toText(type.getUnqualifiedType().getAsString(context.getPrintingPolicy()))
        .remove("__generic "); // PoCL takes -cl-std=CL2.0 without having that address space
}

} // namespace kp
