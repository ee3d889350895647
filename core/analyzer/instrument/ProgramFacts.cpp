#include "core/analyzer/instrument/ProgramFacts.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

void noteCast(const CastExpr& cast, ProgramFacts& facts, const ASTContext& context)
{
    const QualType to = cast.getType()->getPointeeType();
    const QualType from = cast.getSubExpr()->getType()->getPointeeType();
    if (to.isNull() || cast.getCastKind() == CK_NullToPointer || cast.getCastKind() == CK_LValueToRValue ||
        cast.getCastKind() == CK_ArrayToPointerDecay || to->isFunctionType())
        return;
    facts.mayDropConst |= !to.isConstQualified() && (from.isNull() || from.isConstQualified());
    if (to->isIncompleteType() || (!from.isNull() && context.hasSameUnqualifiedType(to, from)))
        return;
    facts.finestBytes = std::min(facts.finestBytes, finestBytesIn(to, context));
    facts.mayMisalign |=
        from.isNull() || from->isIncompleteType() || context.getTypeAlign(from) < context.getTypeAlign(to);
}

} // namespace

std::uint64_t finestBytesIn(QualType type, const ASTContext& context)
{
    type = context.getBaseElementType(type);
    if (const auto* vector = type->getAs<VectorType>())
        type = vector->getElementType();
    const RecordDecl* record = type->getAsRecordDecl();
    std::uint64_t finest =
        std::min<std::uint64_t>(type->isIncompleteType() ? 1 : context.getTypeAlignInChars(type).getQuantity(), 8);
    if (!record)
        return std::min(finest, sizeOf(type, context));
    for (const FieldDecl* field : record->fields())
        finest = std::min(finest, field->hasAttr<PackedAttr>() ? 1 : finestBytesIn(field->getType(), context));
    return finest;
}

bool isAtomicCall(const Stmt& node)
{
    const QString name = builtInCallee(node);
    return (name.startsWith("atomic_") || name.startsWith("atom_")) && name != "atomic_work_item_fence";
}

bool isCompareAndSwap(const Stmt& node)
{
    return isAtomicCall(node) && builtInCallee(node).contains(QRegularExpression("cmpxchg|compare_exchange"));
}

ProgramFacts ProgramFacts::of(const FunctionSet& functions, const ASTContext& context)
{
    static const QRegularExpression fence("^((read_|write_)?mem_fence|atomic_work_item_fence)$");
    static const QRegularExpression release("^atom(ic)?_(xchg|exchange|store|flag_clear)");
    ProgramFacts facts;
    bool hasAtomic = false;
    bool hasFence = false;
    bool spins = false;
    bool releases = false;
    const auto note = [&](const Stmt& node) {
        if (const auto* cast = dyn_cast<CastExpr>(&node))
            noteCast(*cast, facts, context);
        if (const auto* member = dyn_cast<MemberExpr>(&node);
            member && cast<FieldDecl>(member->getMemberDecl())->getParent()->isUnion()) {
            const QualType base = member->getBase()->getType();
            const LangAS space = (member->isArrow() ? base->getPointeeType() : base).getAddressSpace();
            if (space != LangAS::opencl_private)
                facts.finestBytes = std::min(facts.finestBytes, finestBytesIn(member->getType(), context));
        }
        const auto* reference = dyn_cast<DeclRefExpr>(&node);
        const QString name = reference ? toText(reference->getDecl()->getName()) : QString();
        facts.hasGlobalVariables |= reference && reference->getType().getAddressSpace() == LangAS::opencl_global;
        facts.ordersSubGroups |= name == "sub_group_barrier";
        hasFence |= name.contains(fence) || name == "memory_order_acquire" || name == "memory_order_acq_rel";
        hasAtomic |= isAtomicCall(node);
        facts.swapsInLoop |= isLoop(node) && leadsTo(&node, isCompareAndSwap);
        releases |= name.contains(release);
        spins |= isLoop(node) && anyNode(&node, isAtomicCall);
    };
    for (const FunctionDecl* function : functions)
        forEachNode(function->getBody(), note);
    facts.ordersByAtomics = (hasAtomic && hasFence) || (spins && releases);
    return facts;
}

} // namespace kp
