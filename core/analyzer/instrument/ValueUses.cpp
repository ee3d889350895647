#include "core/analyzer/instrument/ValueUses.h"

#include <QRegularExpression>
#include <clang/AST/RecordLayout.h>

#include <numeric>
#include <span>

namespace kp {

using namespace clang;

namespace {

using Use = ValueUses::Use;
using Uses = ValueUses::Uses;

void merge(Uses& uses, const Uses& more)
{
    std::ranges::transform(uses, more, uses.begin(), [](Use one, Use other) { return std::max(one, other); });
}

/// Leaves out padding and unions.
void markNumbers(QualType type, std::span<Use> bytes, Use use, const ASTContext& context)
{
    if (const RecordDecl* record = type->getAsRecordDecl()) {
        for (const FieldDecl* field : record->fields()) {
            if (!record->isUnion() && !field->getType()->isIncompleteType())
                markNumbers(field->getType(), bytes.subspan(context.getFieldOffset(field) / 8), use, context);
        }
    } else if (const auto* array = context.getAsConstantArrayType(type)) {
        for (std::uint64_t start = 0; start < sizeOf(type, context); start += sizeOf(array->getElementType(), context))
            markNumbers(array->getElementType(), bytes.subspan(start), use, context);
    } else {
        std::fill_n(bytes.begin(), sizeWithoutPadding(type, context), use);
    }
}

unsigned lanesOf(QualType type)
{
    return type->isVectorType() ? type->castAs<VectorType>()->getNumElements() : 0;
}

/// In the order in which they take effect.
void forEachNodeAfterItsChildren(const Stmt* node, const std::function<void(const Stmt&)>& visit)
{
    if (!node)
        return;
    for (const Stmt* child : node->children())
        forEachNodeAfterItsChildren(child, visit);
    visit(*node);
}

} // namespace

ValueUses::ValueUses(const FunctionSet& functions, const ASTContext& context) : m_context(context)
{
    for (const FunctionDecl* function : functions) {
        forEachNode(function->getBody(), [&](const Stmt& node) {
            for (const Stmt* child : node.children())
                m_parents[child] = &node;
            if (isa<ReturnStmt>(node))
                m_returning[&node] = function;
        });
    }
}

Uses ValueUses::all(QualType type, Use use) const
{
    Uses uses(sizeOf(type, m_context));
    markNumbers(type, uses, use, m_context);
    return uses;
}

Uses ValueUses::of(const Expr& value)
{
    const QualType type = value.getType();
    if (!type->isVectorType() && !type->isRecordType())
        return all(type, Use::Surely);
    if (const auto [known, isNew] = m_known.try_emplace(&value, all(type, Use::None)); !isNew)
        return known->second;
    Uses uses = inParent(value);
    if (isa<CompoundAssignOperator, UnaryOperator>(value) && targetOf(value))
        merge(uses, afterStore(value));
    std::ranges::transform(uses, all(type, Use::Surely), uses.begin(),
                           [](Use one, Use most) { return std::min(one, most); });
    return m_known[&value] = uses;
}

std::vector<std::uint64_t> ValueUses::bytesWithin(const Expr& part, const Expr& whole) const
{
    std::vector<std::uint64_t> bytes(sizeWithoutPadding(part.getType(), m_context));
    std::iota(bytes.begin(), bytes.end(), 0);
    for (const Expr* step = part.IgnoreParens(); step != whole.IgnoreParens(); step = wholeOf(step)) {
        if (const auto* member = dyn_cast<MemberExpr>(step)) {
            for (std::uint64_t& byte : bytes)
                byte += m_context.getFieldOffset(member->getMemberDecl()) / 8;
        } else if (const auto* swizzle = dyn_cast<ExtVectorElementExpr>(step)) {
            const std::uint64_t laneBytes =
                sizeOf(wholeOf(step)->getType()->castAs<VectorType>()->getElementType(), m_context);
            llvm::SmallVector<std::uint32_t, 16> lanes;
            swizzle->getEncodedElementAccess(lanes);
            for (std::uint64_t& byte : bytes)
                byte = lanes[byte / laneBytes] * laneBytes + byte % laneBytes;
        } else {
            return {};
        }
    }
    return bytes;
}

Uses ValueUses::laneByLane(QualType type, QualType resultType, const Uses& ofResult) const
{
    const unsigned lanes = lanesOf(type);
    if (lanes == 0 || lanes != lanesOf(resultType))
        return all(type, Use::Perhaps);
    Uses uses = all(type, Use::None);
    for (std::size_t byte = 0; byte < uses.size(); ++byte)
        uses[byte] = ofResult[byte * ofResult.size() / uses.size()];
    return uses;
}

Uses ValueUses::inVariable(const VarDecl& variable, const Stmt* after)
{
    const auto* function = dyn_cast<FunctionDecl>(variable.getDeclContext());
    if (!function || variable.getType().getAddressSpace() != LangAS::opencl_private)
        return all(variable.getType(), Use::Perhaps);
    Uses uses = all(variable.getType(), Use::None);
    Uses most = all(variable.getType(), Use::Surely); // None where the value has been replaced
    const auto add = [&](std::uint64_t byte, Use use) { uses[byte] = std::max(uses[byte], std::min(use, most[byte])); };
    forEachNodeAfterItsChildren(function->getBody(), [&](const Stmt& node) {
        if (after) {
            after = after == &node ? nullptr : after;
            return;
        }
        const auto* operation = dyn_cast<UnaryOperator>(&node);
        const auto* conversion = dyn_cast<ImplicitCastExpr>(&node);
        const bool isLoad = conversion && conversion->getCastKind() == CK_LValueToRValue;
        const bool isExposed =
            (operation && operation->getOpcode() == UO_AddrOf) || (conversion && decayedArray(conversion));
        const Expr* part = isLoad || isExposed ? cast<Expr>(*node.child_begin()) : targetOf(node);
        if (!part || variableIn(rootOf(part)) != &variable)
            return;
        const std::vector<std::uint64_t> bytes = bytesWithin(*part, *rootOf(part));
        const bool isReplaced = isa<BinaryOperator>(node) && !isa<CompoundAssignOperator>(node);
        const Uses ofPart =
            isExposed || isReplaced ? all(part->getType(), isExposed ? Use::Perhaps : Use::None) : of(cast<Expr>(node));
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            add(bytes[index], ofPart[index]);
            if (!isLoad)
                most[bytes[index]] = isExposed ? std::min(most[bytes[index]], Use::Perhaps) : Use::None;
        }
    });
    return uses;
}

Uses ValueUses::afterStore(const Expr& store)
{
    const Expr& target = *targetOf(store);
    const VarDecl* variable = variableIn(rootOf(&target));
    const std::vector<std::uint64_t> bytes =
        variable ? bytesWithin(target, *rootOf(&target)) : std::vector<std::uint64_t>();
    if (bytes.empty())
        return all(target.getType(),
                   target.getType().getAddressSpace() == LangAS::opencl_global ? Use::Surely : Use::Perhaps);
    const Uses ofWhole = inVariable(*variable, &store);
    Uses uses = all(target.getType(), Use::None);
    std::ranges::transform(bytes, uses.begin(), [&](std::uint64_t byte) { return ofWhole[byte]; });
    return uses;
}

Uses ValueUses::inCall(const Expr& value, const CallExpr& call)
{
    static const QRegularExpression acrossLanes("^(dot|(fast_)?(length|distance|normalize)|any|all|printf|vstore.*)$");
    static const QRegularExpression choosing("^(select|bitselect|shuffle2?|cross|(read|write)_image.*)$");
    const QualType type = value.getType();
    if (const FunctionDecl* callee = userCallee(call))
        return inVariable(*callee->getParamDecl(llvm::find(call.arguments(), &value) - call.arg_begin()), nullptr);
    const QString name = builtInCallee(call);
    if (name.contains(acrossLanes))
        return all(type, Use::Surely);
    if (!name.contains(choosing))
        return laneByLane(type, call.getType(), of(call));
    // An image may have one channel or four.
    Uses uses = all(type, Use::Perhaps);
    if (name.contains("_image"))
        std::fill_n(uses.begin(), sizeOf(type->castAs<VectorType>()->getElementType(), m_context), Use::Surely);
    return uses;
}

Uses ValueUses::inParent(const Expr& value)
{
    const QualType type = value.getType();
    const Stmt* parent = m_parents[&value];
    Uses uses = all(type, Use::None);
    if (const auto* declarations = dyn_cast_or_null<DeclStmt>(parent)) {
        for (const Decl* declaration : declarations->decls()) {
            if (isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->getInit() == &value)
                uses = inVariable(*cast<VarDecl>(declaration), &value);
        }
    } else if (isa_and_nonnull<ReturnStmt>(parent)) {
        for (const auto& [node, itsParent] : m_parents) {
            if (node && userCallee(*node) == m_returning[parent])
                merge(uses, of(*cast<Expr>(node)));
        }
    }
    const auto* outer = dyn_cast_or_null<Expr>(parent);
    if (!outer || (outer->getType()->isVoidType() && !isa<CallExpr>(outer)))
        return uses;
    if (const auto* call = dyn_cast<CallExpr>(outer))
        return inCall(value, *call);
    if (isa<MemberExpr, ExtVectorElementExpr>(outer) && !outer->getType()->isArrayType()) {
        const Uses ofPart = of(*outer);
        const std::vector<std::uint64_t> bytes = bytesWithin(*outer, value);
        for (std::size_t index = 0; index < bytes.size(); ++index)
            uses[bytes[index]] = std::max(uses[bytes[index]], ofPart[index]);
        return uses;
    }
    const auto* operation = dyn_cast<BinaryOperator>(outer);
    const auto* choice = dyn_cast<ConditionalOperator>(outer);
    if (operation && operation->isCommaOp() && operation->getLHS() == &value)
        return uses;
    if (isa<InitListExpr>(outer) || (choice && choice->getCond()->getType()->isVectorType()))
        return all(type, Use::Perhaps);
    uses = of(*outer);
    if (operation && operation->getOpcode() == BO_Assign)
        merge(uses, afterStore(*outer));
    return m_context.hasSameUnqualifiedType(type, outer->getType()) ? uses : laneByLane(type, outer->getType(), uses);
}

} // namespace kp
