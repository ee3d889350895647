#include "core/analyzer/instrument/Pointers.h"

namespace kp {

using namespace clang;

namespace {

bool hasBounds(QualType type)
{
    return type->isPointerType() || type->isImageType() || type->isSamplerT();
}

const char* spaceName(QualType pointer)
{
    const MemorySpace space = spaceOf(pointer->getPointeeType());
    return space == MemorySpace::Global     ? "KPX_GLOBAL"
           : space == MemorySpace::Constant ? "KPX_CONSTANT"
           : space == MemorySpace::Local    ? "KPX_LOCAL"
                                            : "KPX_ELSEWHERE";
}

/// The same object can have another address in the generic address space.
bool changesSpace(const Stmt& node)
{
    const auto* cast = dyn_cast<CastExpr>(&node);
    return cast && cast->getCastKind() == CK_AddressSpaceConversion;
}

} // namespace

QString Pointers::boundsOnEntry(const ParmVarDecl& parameter)
{
    return phrase("kpx_parameter_%1", parameter.getFunctionScopeIndex());
}

QStringList Pointers::parametersOf(const FunctionDecl& function, bool isEntry)
{
    QStringList parameters;
    if (isEntry)
        parameters = {"global uint *kernelpad_log", "global ulong *kernelpad_shadow", "global uchar *kernelpad_defined",
                      "ulong4 kernelpad_launch"};
    if (isEntry && m_runsSingleGroups)
        parameters.append("ulong16 kernelpad_grid");
    for (const ParmVarDecl* parameter : function.parameters()) {
        if (hasBounds(parameter->getType()))
            parameters.append(isEntry ? phrase("ulong4 kernelpad_about_%1", parameter->getFunctionScopeIndex())
                                      : "kpx_bounds " + boundsOnEntry(*parameter));
    }
    return parameters;
}

QStringList Pointers::argumentsOf(const CallExpr& call)
{
    QStringList arguments;
    for (const ParmVarDecl* parameter : userCallee(call)->parameters()) {
        if (hasBounds(parameter->getType()))
            arguments.append(boundsOf(call.getArg(parameter->getFunctionScopeIndex())));
    }
    return arguments;
}

void Pointers::setUpKernel()
{
    m_rewriter.addAtTop("KPX_BEGIN_KERNEL");
    for (const ParmVarDecl* parameter : m_rewriter.function().parameters()) {
        const QualType type = parameter->getType();
        if (!hasBounds(type))
            continue;
        const bool hasAddress = type->isPointerType() && parameter->getIdentifier();
        m_rewriter.addAtTop(phrase("kpx_bounds %1 = KPX_ARGUMENT(%2, kernelpad_about_%3, %4);",
                                   boundsOnEntry(*parameter),
                                   hasAddress ? "(size_t)" + toText(parameter->getName()) : "0",
                                   parameter->getFunctionScopeIndex(), hasAddress ? spaceName(type) : "KPX_ELSEWHERE"));
    }
}

void Pointers::beginFunction()
{
    m_sides.clear();
    m_exposed = exposedVariables(m_rewriter.function());
    if (m_rewriter.isEntry())
        setUpKernel();
    m_context.beginFunction();
    for (const ParmVarDecl* parameter : m_rewriter.function().parameters())
        m_sides[static_cast<const VarDecl*>(parameter)] = boundsOnEntry(*parameter);
}

QString Pointers::sideOf(const void* owner)
{
    if (!m_sides.contains(owner)) {
        m_sides[owner] = m_rewriter.freshName();
        m_rewriter.addAtTop(phrase("kpx_bounds %1 = KPX_NULL;", m_sides[owner]));
    }
    return m_sides[owner];
}

QString Pointers::boundsOfObject(const Expr* lvalue)
{
    const Expr* root = rootOf(lvalue);
    if (const VarDecl* variable = variableIn(root); variable && !variable->getType()->isIncompleteType())
        return m_context.boundsOf(*variable, true);
    if (pointerOf(root))
        return boundsOf(pointerOf(root));
    m_context.noteGap("accesses through a pointer to a literal, or to an array of unknown size, are not checked");
    return "KPX_ANYWHERE";
}

QString Pointers::boundsOfSampler(const Expr* sampler)
{
    const VarDecl* variable = variableIn(sampler);
    if (variable && isa<ParmVarDecl>(variable))
        return sideOf(variable);
    if (variable && variable->getType()->isSamplerT() && variable->getAnyInitializer())
        return boundsOfSampler(variable->getAnyInitializer());
    // The values of Clang's own CLK_ macros.
    const std::int64_t bits = constantValue(*sampler->IgnoreParenImpCasts(), m_context.ast()).value_or(0x12);
    return phrase("kpx_bounds_of(0, %1, 0)", CheckTable::samplerFlags(bits & 0x01, bits & 0x20, !(bits & 0x0e)));
}

QString Pointers::boundsOf(const Expr* pointer)
{
    pointer = pointer->IgnoreParens();
    if (pointer->getType()->isSamplerT())
        return boundsOfSampler(pointer);
    if (isNullConstant(*pointer, m_context.ast()))
        return "KPX_NULL";
    if (changesSpace(*pointer) || isa<ConditionalOperator>(pointer) || userCallee(*pointer))
        return sideOf(pointer);
    if (const Expr* array = decayedArray(pointer))
        return boundsOfObject(array);
    if (const auto* cast = dyn_cast<CastExpr>(pointer); cast && hasBounds(cast->getSubExpr()->getType()))
        return boundsOf(cast->getSubExpr());
    if (const Expr* target = targetOf(*pointer))
        return boundsOf(target);
    if (const auto* address = dyn_cast<UnaryOperator>(pointer); address && address->getOpcode() == UO_AddrOf)
        return boundsOfObject(address->getSubExpr());
    if (const auto* operation = dyn_cast<BinaryOperator>(pointer)) {
        const bool isRight = operation->isCommaOp() || !operation->getLHS()->getType()->isPointerType();
        return boundsOf(isRight ? operation->getRHS() : operation->getLHS());
    }
    if (const VarDecl* variable = variableIn(pointer))
        return boundsOf(*variable);
    m_needsLookUp = true;
    return "KPX_UNKNOWN";
}

QString Pointers::boundsOf(const VarDecl& pointer)
{
    if (pointer.hasLocalStorage() && pointer.getType().getAddressSpace() != LangAS::opencl_local &&
        !m_exposed.contains(&pointer))
        return sideOf(&pointer);
    m_needsLookUp = true;
    return "KPX_UNKNOWN";
}

QString Pointers::boundsAt(const Expr* pointer, const QString& address, QString& setup)
{
    QString name = m_rewriter.freshName();
    setup += phrase("kpx_bounds %1 = KPX_RESOLVED(%2, %3, %4); ", name, boundsOf(pointer), address,
                    spaceName(pointer->getType()));
    return name;
}

QString Pointers::receiverOf(const Expr& value)
{
    const Stmt* parent = m_rewriter.parentOf(value);
    if (isa_and_nonnull<ReturnStmt>(parent))
        return "kpx->returned";
    if (const auto* choice = dyn_cast_or_null<ConditionalOperator>(parent); choice && choice->getCond() != &value)
        return sideOf(static_cast<const Expr*>(choice));
    const VarDecl* variable = nullptr;
    if (const auto* assignment = dyn_cast_or_null<BinaryOperator>(parent);
        assignment && assignment->getOpcode() == BO_Assign && assignment->getRHS() == &value)
        variable = variableIn(assignment->getLHS());
    if (const auto* declarations = dyn_cast_or_null<DeclStmt>(parent)) {
        for (const Decl* declaration : declarations->decls()) {
            if (isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->getInit() == &value)
                variable = cast<VarDecl>(declaration);
        }
    }
    return variable ? sideOf(variable) : QString();
}

/// For the expressions that have a side variable of their own.
QString Pointers::withOwnBounds(const Expr& value, const Next& next)
{
    const QString name = m_rewriter.freshName();
    if (userCallee(value))
        return phrase("({ __auto_type %1 = %2; %3 = kpx->returned; %1; })", name, next(), sideOf(&value));
    const bool goesToBuiltIn = isa<ImplicitCastExpr>(value) && !builtInCallee(*m_rewriter.parentOf(value)).isEmpty();
    if (!changesSpace(value) || goesToBuiltIn || isNullConstant(value, m_context.ast()))
        return next();
    QString setup;
    const Expr* from = cast<CastExpr>(value).getSubExpr();
    const QString source = m_rewriter.copyOf(from, setup);
    return phrase("({ %1 __auto_type %2 = (%3)%4; %5 = %6; %5.base += (size_t)%2 - (size_t)%4; %2; })", setup, name,
                  typeText(value.getType(), m_context.ast()), source, sideOf(&value), boundsOf(from));
}

QString Pointers::rewrite(const Stmt& node, const Next& next)
{
    if (isa<DeclStmt>(node) && isa<CompoundStmt>(m_rewriter.parentOf(node)))
        return m_context.forgetting(cast<DeclStmt>(node)) + next();
    const auto* value = dyn_cast<Expr>(&node);
    if (!value || !value->isPRValue() || !value->getType()->isPointerType() ||
        value->getType()->isFunctionPointerType())
        return next();
    const QString receiver = receiverOf(*value);
    if (receiver.isEmpty())
        return withOwnBounds(*value, next);
    if (isNullConstant(*value, m_context.ast()))
        return phrase("(%1 = KPX_NULL, (%2)0)", receiver, typeText(value->getType(), m_context.ast()));
    const auto isAddressOfLiteral = [](const Stmt& part) {
        const auto* address = dyn_cast<UnaryOperator>(&part);
        const Expr* object = address && address->getOpcode() == UO_AddrOf ? address->getSubExpr()
                             : isa<Expr>(part)                            ? decayedArray(cast<Expr>(&part))
                                                                          : nullptr;
        return object && isa<CompoundLiteralExpr>(rootOf(object));
    };
    if (anyNode(value, isAddressOfLiteral)) // it would end with the statement expression
        throw InputError("a pointer to a compound literal that is kept in a variable is not handled",
                         m_rewriter.placeOf(node));
    if (isa<InitListExpr>(value))
        throw InputError("a pointer that is initialised in braces is not handled", m_rewriter.placeOf(node));
    const QString name = m_rewriter.freshName();
    const QString text = withOwnBounds(*value, next);
    return phrase("({ __auto_type %1 = (%2); %3 = %4; %1; })", name, text, receiver, boundsOf(value));
}

} // namespace kp
