#include "core/analyzer/instrument/Reach.h"

namespace kp {

using namespace clang;

namespace {

bool isWritableEverywhere(QualType pointee)
{
    return !pointee.isNull() && !pointee.isConstQualified() &&
           (pointee.getAddressSpace() == LangAS::opencl_global || pointee.getAddressSpace() == LangAS::opencl_generic);
}

bool mayReadWritableMemory(const Stmt& node)
{
    const auto* conversion = dyn_cast<CastExpr>(&node);
    const bool isLoad = conversion && conversion->getCastKind() == CK_LValueToRValue;
    const bool isUpdate = isa<CompoundAssignOperator, UnaryOperator>(node) && targetOf(node);
    if (isLoad || isUpdate) {
        const Expr* root = rootOf(isLoad ? conversion->getSubExpr() : targetOf(node));
        return isWritableEverywhere(pointerOf(root) ? pointerOf(root)->getType()->getPointeeType() : root->getType());
    }
    if (conversion &&
        conversion->getCastKind() != CK_ArrayToPointerDecay) { // as for vload, or for a helper that only reads
        const QualType to = conversion->getType()->getPointeeType();
        return isWritableEverywhere(conversion->getSubExpr()->getType()->getPointeeType()) &&
               (to.isNull() || to.isConstQualified());
    }
    const QString name = builtInCallee(node);
    if (name.isEmpty() || name.startsWith("vstore"))
        return false;
    return llvm::any_of(cast<CallExpr>(node).arguments(), [](const Expr* argument) {
        return isWritableEverywhere(argument->IgnoreImpCasts()->getType()->getPointeeType()) ||
               QString::fromStdString(argument->getType().getCanonicalType().getAsString()).contains("read_write");
    });
}

bool involvesGroup(const Stmt& node)
{
    const auto* expression = dyn_cast<Expr>(&node);
    return isCollective(node) || builtInCallee(node).contains("sub_group") ||
           (expression && expression->getType().getAddressSpace() == LangAS::opencl_local) ||
           (expression && expression->getType()->isPointerType() &&
            expression->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_local);
}

} // namespace

Reach reachOf(const FunctionDecl& kernel, const ProgramFacts& facts)
{
    if (facts.mayDropConst || leadsTo(kernel.getBody(), mayReadWritableMemory))
        return Reach::Launch;
    return leadsTo(kernel.getBody(), involvesGroup) ? Reach::Group : Reach::Item;
}

} // namespace kp
