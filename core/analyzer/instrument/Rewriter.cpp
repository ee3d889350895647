#include "core/analyzer/instrument/Rewriter.h"

#include <clang/AST/TypeLoc.h>

namespace kp {

using namespace clang;

namespace {

QString callableName(const FunctionDecl& function)
{
    return (isKernel(function) ? "kpx_called_" : "") + toText(function.getName());
}

bool isSampler(const Stmt& node)
{
    return isa<Expr>(node) && cast<Expr>(node).getType()->isSamplerT();
}

/// These must stay constant, and have nothing to check.
bool isConstant(const Stmt& node, const ASTContext& context)
{
    if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
        return llvm::any_of(declarations->decls(), [](const Decl* each) {
            const auto* variable = dyn_cast<VarDecl>(each);
            return variable && variable->hasInit() &&
                   (variable->hasGlobalStorage() || variable->getType().getAddressSpace() == LangAS::opencl_constant);
        });
    }
    const auto* expression = dyn_cast<Expr>(&node);
    return expression && expression->isPRValue() &&
           !anyNode(&node, [](const Stmt& part) { return isa<CallExpr>(part); }) &&
           expression->getType()->isIntegerType() && expression->isIntegerConstantExpr(context);
}

/// The calls of the user's functions in a `__typeof__` that the node spells. They are not among its children.
std::vector<const Expr*> callsInTypesOf(const Stmt& node)
{
    std::vector<const TypeSourceInfo*> spelt;
    if (const auto* conversion = dyn_cast<ExplicitCastExpr>(&node))
        spelt.push_back(conversion->getTypeInfoAsWritten());
    if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
        for (const Decl* each : declarations->decls())
            spelt.push_back(isa<VarDecl>(each)           ? cast<VarDecl>(each)->getTypeSourceInfo()
                            : isa<TypedefNameDecl>(each) ? cast<TypedefNameDecl>(each)->getTypeSourceInfo()
                                                         : nullptr);
    }
    std::vector<const Expr*> calls;
    const std::function<void(const Stmt*)> collect = [&](const Stmt* part) {
        if (part && userCallee(*part))
            calls.push_back(cast<Expr>(part));
        else if (part)
            llvm::for_each(part->children(), collect);
    };
    for (const TypeSourceInfo* type : spelt) {
        for (TypeLoc part = type ? type->getTypeLoc() : TypeLoc(); part; part = part.getNextTypeLoc()) {
            if (const auto asked = part.getAs<TypeOfExprTypeLoc>())
                collect(asked.getUnderlyingExpr());
        }
    }
    return calls;
}

} // namespace

Place Rewriter::placeOf(const Stmt& node) const
{
    const auto* expression = dyn_cast<Expr>(&node);
    return kp::placeOf(m_context.getSourceManager(), expression ? expression->getExprLoc() : node.getBeginLoc());
}

std::pair<int, int> Rewriter::rangeOf(const Stmt& node) const
{
    // A pragma is no token: it is in the text of the one after it.
    if (const auto* hinted = dyn_cast<AttributedStmt>(&node); hinted && m_tokens.indexAt(node.getBeginLoc()) < 0)
        return rangeOf(*hinted->getSubStmt());
    // Clang ends a vector of one value, as in (float4)(0), before its last parenthesis.
    const int first = m_tokens.indexAt(node.getBeginLoc());
    return {first, m_tokens.balancedEnd(first, m_tokens.indexAt(node.getEndLoc()) + 1)};
}

QString Rewriter::asWritten(const Stmt& node) const
{
    const auto [first, end] = rangeOf(node);
    return m_tokens.text(first, end);
}

QString Rewriter::copyOf(const Expr* value, QString& setup)
{
    QString name = freshName();
    setup += phrase("__auto_type %1 = (%2); ", name, text(value));
    return name;
}

QString Rewriter::spliced(const Stmt& node, const std::map<const Stmt*, QString>& given)
{
    const auto* list = dyn_cast<InitListExpr>(&node);
    const Stmt& written = list && list->getSyntacticForm() ? *list->getSyntacticForm() : node;
    auto [at, end] = rangeOf(written);
    std::map<int, const Stmt*> children;
    for (const Stmt* child : written.children()) {
        if (!child || child->getBeginLoc().isInvalid() || isSampler(*child)) // these are not where Clang says
            continue;
        const auto [childFirst, childEnd] = rangeOf(*child);
        if (childFirst < at || childEnd <= childFirst || childEnd > end || !children.emplace(childFirst, child).second)
            throw InputError("this construct is not handled", placeOf(*child));
    }
    std::map<const Stmt*, QString> texts = given;
    for (const Expr* call : callsInTypesOf(node)) { // only their types count
        children.emplace(rangeOf(*call).first, call);
        texts[call] = phrase("((%1){0})", typeText(call->getType(), m_context));
    }
    QString result;
    for (const auto& [first, child] : children) {
        result += m_tokens.text(at, first) + (texts.contains(child) ? texts.at(child) : text(child));
        at = rangeOf(*child).second;
    }
    return result + m_tokens.text(at, end);
}

QString Rewriter::textFrom(std::size_t analysis, const Stmt& node)
{
    if (analysis == 0 && isa<BlockExpr, BinaryConditionalOperator, AsmStmt>(node))
        throw InputError("blocks, assembly and '?:' without a middle are not handled", placeOf(node));
    const bool isBuiltInMacro = !isa<ImplicitCastExpr>(node) && m_tokens.isOneBuiltInMacro(node.getSourceRange());
    const auto wantsIt = [&](const Analysis* each) { return each->wants(node); };
    if (analysis == 0 && (isBuiltInMacro || isConstant(node, m_context)) && std::ranges::none_of(m_analyses, wantsIt))
        return asWritten(node);
    if (analysis < m_analyses.size())
        return m_analyses[analysis]->rewrite(node, [&] { return textFrom(analysis + 1, node); });
    if (isBuiltInMacro)
        return asWritten(node);

    if (const auto* reinterpretation =
            dyn_cast<AsTypeExpr>(&node)) { // as_float is a macro here, but not for every vendor
        const int last = rangeOf(node).second - 2;
        return phrase(" as_%1(%2)", m_tokens.text(last, last + 1).trimmed(), text(reinterpretation->getSrcExpr()));
    }
    const auto* declarations = dyn_cast<DeclStmt>(&node);
    const auto* prototype = dyn_cast_or_null<FunctionDecl>(
        declarations && declarations->isSingleDecl() ? declarations->getSingleDecl() : nullptr);
    if (prototype && m_instrumented.contains(prototype->getDefinition()) && !isKernel(*prototype)) {
        const FunctionTypeLoc type = prototype->getFunctionTypeLoc();
        return m_tokens.text(rangeOf(node).first, m_tokens.indexAt(type.getLParenLoc()) + 1) +
               parameterList(*prototype, false) +
               m_tokens.text(m_tokens.indexAt(type.getRParenLoc()), rangeOf(node).second);
    }
    return m_instrumented.contains(userCallee(node)) ? callText(cast<CallExpr>(node)) : spliced(node);
}

QString Rewriter::argumentText(const CallExpr& call, unsigned index)
{
    // For a sampler of the program's, Clang has the value in place of the name, and with that NVIDIA reads wrong
    // pixels.
    if (isSampler(*call.getArg(index)))
        return m_tokens.argumentText(m_tokens.indexAt(call.getRParenLoc()), call.getNumArgs() - 1 - index);
    return text(call.getArg(index));
}

QString Rewriter::callText(const CallExpr& call)
{
    QStringList arguments;
    for (unsigned index = 0; index < call.getNumArgs(); ++index)
        arguments.append(argumentText(call, index));
    if (isKernel(*userCallee(call)) && rangeOf(*userCallee(call)->getBody()) > rangeOf(call))
        addAtTop(phrase("void %1(%2);", callableName(*userCallee(call)), parameterList(*userCallee(call), false)));
    arguments.append("kpx");
    for (Analysis* analysis : m_analyses)
        arguments += analysis->argumentsOf(call);
    return phrase(" %1(%2)", callableName(*userCallee(call)), arguments.join(", "));
}

QString Rewriter::parameterList(const FunctionDecl& function, bool isEntry)
{
    const FunctionTypeLoc type = function.getFunctionTypeLoc();
    QStringList parameters;
    if (function.getNumParams() > 0)
        parameters.append(
            m_tokens.text(m_tokens.indexAt(type.getLParenLoc()) + 1, m_tokens.indexAt(type.getRParenLoc())));
    if (!isEntry)
        parameters.append("private kpx_state *kpx");
    for (Analysis* analysis : m_analyses)
        parameters += analysis->parametersOf(*function.getDefinition(), isEntry);
    return parameters.join(", ");
}

QString Rewriter::bodyText(const FunctionDecl& function, bool isEntry)
{
    m_function = &function;
    m_isEntry = isEntry;
    m_parents = std::make_unique<ParentMap>(function.getBody());
    m_top.clear();
    for (Analysis* analysis : m_analyses)
        analysis->beginFunction();
    // Within the same braces, as local arrays must stand in a kernel's outermost block.
    QString body = text(function.getBody());
    const int brace = rangeOf(*function.getBody()).first;
    return body.insert(m_tokens.text(brace, brace + 1).size(), '\n' + m_top);
}

/// A kernel that another one calls gets its state and its bounds from that, as any function does.
QString Rewriter::callableCopy(const FunctionDecl& kernel)
{
    const auto declaresLocal = [](const Stmt& node) {
        const auto* declarations = dyn_cast<DeclStmt>(&node);
        return declarations && llvm::any_of(declarations->decls(), [](const Decl* each) {
                   return isa<VarDecl>(each) &&
                          cast<VarDecl>(each)->getType().getAddressSpace() == LangAS::opencl_local;
               });
    };
    if (anyNode(kernel.getBody(), declaresLocal))
        throw InputError(
            phrase("the kernel '%1' has local variables and is called by another", toText(kernel.getName())),
            placeOf(*kernel.getBody()));
    return phrase("\nvoid %1(%2)%3", callableName(kernel), parameterList(kernel, false), bodyText(kernel, false));
}

QString Rewriter::rewriteProgram(const FunctionSet& instrumented, std::vector<Analysis*> analyses, bool dropsTheRest)
{
    m_instrumented = instrumented;
    m_analyses = std::move(analyses);
    FunctionSet called;
    for (const FunctionDecl* function : instrumented)
        forEachNode(function->getBody(), [&](const Stmt& node) { called.insert(userCallee(node)); });

    struct Edit {
        int end;
        QString text;
    };
    std::map<int, Edit> edits; // by their first token
    for (const Decl* declaration : m_context.getTranslationUnitDecl()->decls()) {
        const auto* function = dyn_cast<FunctionDecl>(declaration);
        if (!function || !function->getDefinition() || !function->getFunctionTypeLoc())
            continue;
        const bool isInstrumented = instrumented.contains(function->getDefinition());
        const FunctionTypeLoc type = function->getFunctionTypeLoc();
        if (isInstrumented)
            edits[m_tokens.indexAt(type.getLParenLoc())] = {m_tokens.indexAt(type.getRParenLoc()),
                                                            '(' + parameterList(*function, isKernel(*function))};
        if (!function->doesThisDeclarationHaveABody() || !(isInstrumented || dropsTheRest))
            continue;
        const auto [first, end] = rangeOf(*function->getBody());
        edits[first] = {end, isInstrumented ? bodyText(*function, isKernel(*function)) : "{}"};
        if (isInstrumented && isKernel(*function) && called.contains(function))
            edits[first].text += callableCopy(*function);
    }

    QString program;
    int at = 0;
    for (const auto& [first, edit] : edits)
        program += m_tokens.text(std::exchange(at, edit.end), first) + edit.text;
    return program + m_tokens.text(at, m_tokens.count()) + '\n';
}

} // namespace kp
