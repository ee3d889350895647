#include "core/analyzer/instrument/StepMap.h"

#include "core/analyzer/instrument/BreakpointCalls.h"
#include "core/analyzer/instrument/ValueLayout.h"

#include <clang/Lex/Lexer.h>

namespace kp {

using namespace clang;

namespace {

TracedVariable::Kind kindOf(const VarDecl& variable)
{
    using enum TracedVariable::Kind;
    const QualType type = variable.getType();
    if (type.getAddressSpace() == LangAS::opencl_local)
        return Local;
    if (!variable.hasLocalStorage())
        return Global;
    return type->isImageType() ? Image : type->isPointerType() ? Pointer : Private;
}

} // namespace

bool isNeverTrue(const Expr* condition, const ASTContext& context)
{
    return condition && constantValue(*condition, context) == 0;
}

StepMap::StepMap(const FunctionSet& functions, const ASTContext& context, TraceTable& table)
    : m_context(context), m_table(table)
{
    for (const FunctionDecl* function : definedFunctions(context)) {
        if (!functions.contains(function))
            continue;
        m_functions[function] = static_cast<int>(table.functions.size());
        table.functions.append(toText(function->getName()));
        table.functionPlaces.push_back(placeOf(context.getSourceManager(), function->getBeginLoc()));
        for (const ParmVarDecl* parameter : function->parameters())
            bringIntoScope(*parameter);
        add(function->getBody());
        closeScope(0);
    }
}

std::optional<std::uint32_t> StepMap::stepAt(const Stmt& node) const
{
    const auto found = m_steps.find(&node);
    return found == m_steps.end() ? std::nullopt : std::optional(found->second);
}

int StepMap::indexOf(const VarDecl& variable)
{
    const auto [entry, isNew] = m_variables.try_emplace(variable.getCanonicalDecl(), m_table.variables.size());
    if (!isNew)
        return entry->second;
    QualType type = variable.getType();
    TracedVariable traced{toText(variable.getName()), kindOf(variable), typeTitle(type, m_context)};
    const bool isShared = traced.kind == TracedVariable::Kind::Local || traced.kind == TracedVariable::Kind::Global;
    while (const auto* array = isShared ? m_context.getAsConstantArrayType(type) : nullptr) {
        traced.dimensions.push_back(array->getSize().getZExtValue());
        type = array->getElementType();
    }
    if (const TypePtr layout = valueLayoutOf(type->isImageType() ? m_context.VoidPtrTy : type, m_context))
        traced.type = layout;
    m_table.variables.push_back(traced);
    return entry->second;
}

void StepMap::bringIntoScope(const VarDecl& variable)
{
    if (!variable.getIdentifier() || variable.getType()->isSamplerT())
        return;
    m_inScope.push_back(indexOf(variable));
    m_table.variables[m_inScope.back()].scope.first = nextSite();
}

void StepMap::closeScope(std::size_t outerVariables)
{
    for (; m_inScope.size() > outerVariables; m_inScope.pop_back())
        m_table.variables[m_inScope.back()].scope.end = nextSite();
}

/// `shown` is the text that the user takes for the step, if that is more than the node.
void StepMap::addStep(const Stmt* node, const Stmt* shown)
{
    if (!node || isBreakpointCall(*node))
        return;
    shown = shown ? shown : node;
    for (const Stmt* part = node; isa<BinaryOperator>(part) && cast<BinaryOperator>(part)->isCommaOp();) {
        const auto* comma = cast<BinaryOperator>(part);
        part = comma->getLHS();
        if (isBreakpointCall(*part)) {
            node = part;
            shown = comma->getRHS();
        }
    }
    const SourceManager& sources = m_context.getSourceManager();
    StepSite site{placeOf(sources, shown->getBeginLoc()), 0, static_cast<int>(m_table.functions.size()) - 1};
    const SourceLocation last = shown->getBeginLoc().isFileID() || !sources.isMacroArgExpansion(shown->getEndLoc())
                                    ? sources.getExpansionRange(shown->getEndLoc()).getEnd()
                                    : sources.getFileLoc(shown->getEndLoc());
    if (const Place end = placeOf(sources, last); end.line == site.place.line && end.column >= site.place.column)
        site.endColumn =
            end.column + static_cast<int>(Lexer::MeasureTokenLength(last, sources, m_context.getLangOpts()));
    m_steps[node] = nextSite();
    m_table.steps.push_back(site);
}

void StepMap::addDeclarations(const DeclStmt& declarations, bool isInLoopHead)
{
    const auto first = llvm::find_if(declarations.decls(), [](const Decl* each) {
        const auto* variable = dyn_cast<VarDecl>(each);
        return variable && variable->hasInit() && kindOf(*variable) != TracedVariable::Kind::Global &&
               variable->getType().getAddressSpace() != LangAS::opencl_constant && !variable->getType()->isSamplerT();
    });
    if (first != declarations.decls().end())
        addStep(isInLoopHead ? static_cast<const Stmt*>(cast<VarDecl>(*first)->getInit()) : &declarations,
                &declarations);
    for (const Decl* declaration : declarations.decls()) {
        const auto* variable = dyn_cast<VarDecl>(declaration);
        if (variable && variable->getType().getAddressSpace() != LangAS::opencl_constant)
            bringIntoScope(*variable);
    }
}

void StepMap::addLoop(const Stmt& loop)
{
    const Expr* condition = conditionOf(loop);
    if (isa<DoStmt>(loop) && isNeverTrue(condition, m_context))
        return add(bodyOf(loop));
    const auto* counting = dyn_cast<ForStmt>(&loop);
    const std::size_t outerVariables = m_inScope.size();
    const std::uint32_t firstSite = nextSite();
    if (const auto* declarations = dyn_cast_or_null<DeclStmt>(counting ? counting->getInit() : nullptr))
        addDeclarations(*declarations, true);
    else if (counting)
        addStep(counting->getInit());
    if (nextSite() > firstSite)
        m_table.steps.back().setsUpLoop = true;

    const std::size_t index = m_table.loops.size();
    m_table.loops.push_back({nextSite()});
    if (!isa<DoStmt>(loop))
        addStep(condition ? condition : &loop);
    add(bodyOf(loop));
    addStep(isa<DoStmt>(loop) ? condition : counting ? counting->getInc() : nullptr);
    m_table.loops[index].end = nextSite();
    closeScope(outerVariables);
}

void StepMap::add(const Stmt* statement)
{
    if (!statement)
        return;
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
        const std::size_t outerVariables = m_inScope.size();
        for (const Stmt* child : block->body())
            add(child);
        closeScope(outerVariables);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
        addDeclarations(*declarations, false);
    } else if (isLoop(*statement)) {
        addLoop(*statement);
    } else if (const auto* returning = dyn_cast<ReturnStmt>(statement); returning && returning->getRetValue()) {
        addStep(returning->getRetValue(), returning);
    } else if (isa<Expr, ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(statement)) {
        addStep(statement);
    } else if (const auto* labelled = dyn_cast<SwitchCase>(statement)) {
        add(labelled->getSubStmt());
    } else { // if, switch, a label or a hint
        for (const Stmt* child : statement->children())
            add(child);
    }
}

} // namespace kp
