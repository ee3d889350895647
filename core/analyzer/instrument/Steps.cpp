#include "core/analyzer/instrument/Steps.h"

#include "core/analyzer/instrument/BreakpointCalls.h"

namespace kp {

using namespace clang;

namespace {

using VariableKind = TracedVariable::Kind;

QString tracing(const char* kind, std::uint64_t number = 0)
{
    return phrase(" kpx_trace(kpx, KPX_%1, %2)", kind, number);
}

/// Whether it could change more than the variables of the function that it stands in.
bool changesOthersMemory(const Stmt& node)
{
    if (const Expr* target = targetOf(node)) {
        const VarDecl* variable = variableIn(rootOf(target));
        return !variable || !variable->hasLocalStorage();
    }
    const QString name = builtInCallee(node);
    const auto mayBeWritten = [](const Expr* argument) {
        const QualType pointee = argument->getType()->getPointeeType();
        return !pointee.isNull() && !pointee.isConstQualified() && pointee.getAddressSpace() != LangAS::opencl_constant;
    };
    return isCollective(node) || name.startsWith("write_image") ||
           (!name.isEmpty() && llvm::any_of(cast<CallExpr>(node).arguments(), mayBeWritten));
}

} // namespace

QStringList Steps::parametersOf(const FunctionDecl&, bool isEntry)
{
    return isEntry ? QStringList{"global uint *kernelpad_trace", "ulong4 kernelpad_item", "uint4 kernelpad_purpose"}
                   : QStringList();
}

QString Steps::addingLocal(const QString& start, const QString& size, const QString& number)
{
    m_mostLocals = std::max(m_mostLocals, ++m_locals);
    return phrase(" kpx_add_local(kpx, %1, (local const uchar *)%2, %3, %4);", m_locals - 1, start, size, number);
}

QString Steps::recordingAllOf(const VarDecl& variable, const QString& value, const QString& bounds)
{
    const QualType type = variable.getType();
    if (type->isPointerType() || type->isImageType())
        return m_records.ofPointer(variable, value, bounds);
    return m_records.ofVariable(variable, "0", {value, type, sizeWithoutPadding(type, m_context.ast())});
}

void Steps::enterFunction()
{
    const FunctionDecl& function = m_rewriter.function();
    if (m_rewriter.isEntry()) {
        m_locals = 0;
        m_rewriter.addAtTop("kpx_begin_tracing(kpx, kernelpad_trace, kernelpad_item, kernelpad_purpose);");
        if (m_table.reach[toText(function.getName())] == Reach::Item)
            m_rewriter.addAtTop("if ((kernelpad_purpose.x & KPX_RUNS_ALONE) && !kpx->trace) return;");
    }
    m_rewriter.addAtTop(tracing("ENTER", m_records.map().indexOf(function)) + ';');
    for (const ParmVarDecl* parameter : function.parameters()) {
        const QString name = toText(parameter->getName());
        const QualType type = parameter->getType();
        const QString bounds = Pointers::boundsOnEntry(*parameter);
        if (name.isEmpty())
            continue;
        m_rewriter.addAtTop(recordingAllOf(*parameter, name, bounds) +
                            (m_rewriter.isEntry() ? QString() : m_records.markingNan(name, type)));
        if (m_rewriter.isEntry() && type->isPointerType() &&
            type->getPointeeType().getAddressSpace() == LangAS::opencl_local)
            m_rewriter.addAtTop(addingLocal(name, bounds + ".size", bounds + ".object"));
    }
}

/// The statements that follow the declarations. So an initial value that is a constant stays one.
QString Steps::declaring(const DeclStmt& declarations)
{
    QString statements;
    for (const Decl* declaration : declarations.decls()) {
        const auto* variable = dyn_cast<VarDecl>(declaration);
        if (!variable || variable->getType().getAddressSpace() == LangAS::opencl_constant)
            continue;
        const TracedVariable traced = m_records.map().describe(*variable);
        if (!traced.type || traced.kind == VariableKind::Global)
            continue;
        if (traced.kind == VariableKind::Local) {
            statements +=
                addingLocal('&' + traced.name, "sizeof " + traced.name, toText(m_records.numberOf(*variable)));
        } else if (!variable->hasInit()) {
            statements += tracing("FORGET", m_records.numberOf(*variable)) + ';';
        } else {
            const QString bounds = traced.kind == VariableKind::Private ? QString() : m_pointers.boundsOf(*variable);
            statements +=
                recordingAllOf(*variable, traced.name, bounds) + m_records.markingNan(traced.name, variable->getType());
        }
    }
    return statements;
}

const VarDecl* Steps::counterSetBy(const Stmt& node) const
{
    const auto* declarations = dyn_cast_or_null<DeclStmt>(m_rewriter.parentOf(node));
    if (!declarations || !isa<ForStmt>(m_rewriter.parentOf(*declarations)))
        return nullptr;
    for (const Decl* declaration : declarations->decls()) {
        if (isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->getInit() == &node)
            return cast<VarDecl>(declaration);
    }
    return nullptr;
}

QString Steps::goingOn(const Stmt& loop) const
{
    return leadsTo(&loop, isCollective) ? "kpx_group_goes_on(kpx)" : "kpx_goes_on(kpx)";
}

/// What the condition does is not recorded.
QString Steps::breaking(const CallExpr& call)
{
    const auto assigns = [](const Stmt& part) { return targetOf(part) != nullptr; };
    if (anyNode(call.getArg(1), assigns) || leadsTo(call.getArg(1), changesOthersMemory)) {
        const Place place = m_rewriter.placeOf(call);
        throw InputError(
            "a breakpoint's condition must change nothing, also in the functions that it calls; '==' compares",
            {place.file, place.line});
    }
    const auto step = m_records.map().stepAt(call);
    return phrase(" ({ global uint *kpx_kept = kpx->trace; kpx->trace = 0; bool kpx_is_met = %1; kpx->trace = kpx_kept;"
                  " kpx_mark(kpx, %2, kpx_is_met); %3; 0; })",
                  m_rewriter.text(call.getArg(1)), m_rewriter.asWritten(*call.getArg(0)),
                  step ? tracing("STEP", *step) : QString());
}

bool Steps::wants(const Stmt& node) const
{
    return m_records.map().stepAt(node) || counterSetBy(node);
}

QString Steps::withRecords(const Stmt& node, const Next& next)
{
    const Stmt* parent = m_rewriter.parentOf(node);
    if (isa<DeclStmt>(node) && isa<CompoundStmt>(parent)) {
        const QString text = next();
        return text + declaring(cast<DeclStmt>(node));
    }
    const QString name = builtInCallee(node);
    if (name == "barrier" || name == "work_group_barrier" || name == "wait_group_events")
        return phrase(" (%1, kpx_trace_barrier(kpx))", next());

    QString text = next();
    if (isa<GotoStmt>(node) && !leadsTo(m_rewriter.function().getBody(), isCollective))
        return " if (!kpx_goes_on(kpx)) {} else" + text; // it may make a loop
    if (userCallee(node)) {
        text = cast<Expr>(node).getType()->isVoidType()
                   ? phrase(" (%1, %2)", text, tracing("LEAVE"))
                   : phrase(" ({ __auto_type %1 = %2; %3; %1; })", m_rewriter.freshName(), text, tracing("LEAVE"));
    }
    if (const VarDecl* counter = counterSetBy(node)) {
        if (counter->getType()->isArrayType())
            throw InputError("an array that is initialised in the head of a 'for' is not handled",
                             m_rewriter.placeOf(node));
        QString forgetting;
        for (const Decl* other : cast<DeclStmt>(parent)->decls()) {
            if (m_records.map().stepAt(node) && isa<VarDecl>(other) && !cast<VarDecl>(other)->hasInit())
                forgetting += tracing("FORGET", m_records.numberOf(*cast<VarDecl>(other))) + ';';
        }
        const QString value = m_rewriter.freshName();
        const QString bounds = counter->getType()->isPointerType() ? m_pointers.boundsOf(*counter) : QString();
        return phrase(" ({%1 __typeof__(%2) %3 = %4; %5%6 %3; })", forgetting, toText(counter->getName()), value, text,
                      recordingAllOf(*counter, value, bounds), m_records.markingNan(value, counter->getType()));
    }
    return text;
}

QString Steps::rewrite(const Stmt& node, const Next& next)
{
    const Stmt* parent = m_rewriter.parentOf(node);
    if (&node == m_rewriter.function().getBody()) {
        enterFunction();
        return next();
    }
    if (isBreakpointCall(node))
        return breaking(cast<CallExpr>(node));

    QString text = withRecords(node, next);
    if (!parent) // a part of a list with designators
        return text;
    const auto step = isa<ForStmt>(node) ? std::nullopt : m_records.map().stepAt(node);
    if (step && isa<Expr>(node))
        text = phrase(" (%1, %2)", tracing("STEP", *step), text);
    else if (step)
        text = phrase(isa<CompoundStmt>(parent) ? "%1; %2" : " if (%1, 0) {} else %2", tracing("STEP", *step), text);

    // A test within the condition gives a loop no new way out, which PoCL could get wrong around a barrier.
    if (isLoop(*parent) && conditionOf(*parent) == &node && !isNeverTrue(cast<Expr>(&node), m_context.ast()))
        return phrase(" ({ bool %1 = (%2); %3 & %1; })", m_rewriter.freshName(), text, goingOn(*parent));
    if (isa<ForStmt>(parent) && !conditionOf(*parent) && bodyOf(*parent) == &node) {
        const auto pass = m_records.map().stepAt(*parent);
        return phrase(" if (%1, !%2) break; else %3", pass ? tracing("STEP", *pass) : "0", goingOn(*parent), text);
    }
    return text;
}

} // namespace kp
