#include "core/analyzer/instrument/WatchPoint.h"

#include <QFileInfo>

namespace kp {

using namespace clang;

namespace {

/// Bytes of one file.
struct Stretch {
    FileID file;
    unsigned start = 0;
    unsigned end = 0;

    bool contains(const Stretch& other) const { return file == other.file && start <= other.start && other.end <= end; }
    unsigned size() const { return end - start; }
};

struct Candidate {
    Stretch stretch;
    const FunctionDecl* function = nullptr;
    const Expr* expression = nullptr;
    const VarDecl* variable = nullptr;
    bool isInMacroText = false;
};

Stretch stretchOf(SourceLocation first, SourceLocation last, const ASTContext& context)
{
    const SourceManager& sources = context.getSourceManager();
    const auto [file, start] = sources.getDecomposedLoc(first);
    const auto [lastFile, end] = sources.getDecomposedLoc(last);
    if (file != lastFile || end < start)
        return {};
    return {file, start, end + Lexer::MeasureTokenLength(last, sources, context.getLangOpts())};
}

/// Where the user sees a node: as it is written, as the use of the macro that makes it, or in that macro's text.
void addCandidates(Candidate node, SourceRange range, const ASTContext& context, std::vector<Candidate>& all)
{
    const SourceManager& sources = context.getSourceManager();
    const CharSourceRange used =
        Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources, context.getLangOpts());
    if (used.isValid()) {
        const auto [file, start] = sources.getDecomposedLoc(used.getBegin());
        node.stretch = {file, start, sources.getFileOffset(used.getEnd())};
        all.push_back(node);
    }
    const auto inMacroText = [&](SourceLocation location) {
        return sources.getSpellingLoc(
            sources.isMacroArgExpansion(location) ? sources.getImmediateExpansionRange(location).getBegin() : location);
    };
    if (range.getBegin().isMacroID() && range.getEnd().isMacroID()) {
        node.stretch = stretchOf(inMacroText(range.getBegin()), inMacroText(range.getEnd()), context);
        node.isInMacroText = true;
        all.push_back(node);
    }
}

std::vector<Candidate> candidatesIn(const ASTContext& context)
{
    std::vector<Candidate> all;
    for (const FunctionDecl* function : definedFunctions(context)) {
        for (const ParmVarDecl* parameter : function->parameters())
            addCandidates({{}, function, nullptr, parameter}, parameter->getSourceRange(), context, all);
        forEachNode(function->getBody(), [&](const Stmt& node) {
            if (isa<Expr>(node) && !isa<ImplicitCastExpr, InitListExpr, ImplicitValueInitExpr>(node))
                addCandidates({{}, function, cast<Expr>(&node)}, node.getSourceRange(), context, all);
            if (!isa<DeclStmt>(node))
                return;
            for (const Decl* declaration : cast<DeclStmt>(node).decls()) {
                if (isa<VarDecl>(declaration))
                    addCandidates({{}, function, nullptr, cast<VarDecl>(declaration)}, declaration->getSourceRange(),
                                  context, all);
            }
        });
    }
    return all;
}

bool isAddress(QualType type)
{
    return type->isPointerType() || type->isArrayType() || type->isFunctionType() || type->isPlaceholderType();
}

} // namespace

WatchPoint::WatchPoint(Rewriter& rewriter, const WatchedLoops& loops, std::size_t index, const Place& start,
                       int lengthBytes)
    : m_rewriter(rewriter), m_loops(loops), m_index(index)
{
    const SourceManager& sources = rewriter.context().getSourceManager();
    std::vector<Candidate> candidates = candidatesIn(rewriter.context());
    std::erase_if(candidates, [&](const Candidate& candidate) {
        const FileID file = candidate.stretch.file;
        if (file.isInvalid() || QFileInfo(toText(sources.getFilename(sources.getLocForStartOfFile(file)))).fileName() !=
                                    QFileInfo(start.file).fileName())
            return true;
        const unsigned offset = sources.getFileOffset(sources.translateLineCol(file, start.line, start.column));
        return !candidate.stretch.contains({file, offset, offset + lengthBytes});
    });
    if (candidates.empty())
        throw InputError("select a variable or an expression inside a function to watch it");
    const Candidate best =
        std::ranges::min(candidates, {}, [](const Candidate& candidate) { return candidate.stretch.size(); });
    m_name =
        toText(sources.getBufferData(best.stretch.file).substr(best.stretch.start, best.stretch.size())).simplified();
    m_functions.insert(best.function);
    if (best.variable) {
        addVariable(*best.variable);
        return;
    }
    addExpression(best.expression, *best.function);
    // A macro's text is watched wherever the macro is used with that type.
    for (const Candidate& other : best.isInMacroText ? candidates : std::vector<Candidate>()) {
        if (other.expression && other.stretch.size() == best.stretch.size() &&
            other.expression->getStmtClass() == best.expression->getStmtClass() &&
            rewriter.context().hasSameUnqualifiedType(other.expression->getType(), best.expression->getType())) {
            m_functions.insert(other.function);
            addExpression(other.expression, *other.function);
        }
    }
}

void WatchPoint::addVariable(const VarDecl& variable)
{
    m_name = toText(variable.getName());
    m_type = variable.getType();
    m_parameter = dyn_cast<ParmVarDecl>(&variable);
    if (isAddress(m_type))
        throw InputError(phrase("'%1' is a pointer or an array; watch one of its elements", m_name));
    if (m_parameter)
        return;
    if (!variable.hasInit() || isa<InitListExpr>(variable.getInit()) || !variable.hasLocalStorage())
        throw InputError(phrase("'%1' gets no single value here; watch it where it is assigned or used", m_name));
    m_hosts[variable.getInit()] = {};
}

void WatchPoint::addExpression(const Expr* selected, const FunctionDecl& function)
{
    const ParentMap parents(function.getBody());
    const auto outer = [&](const Expr* node) { return dyn_cast_or_null<Expr>(parents.getParent(node)); };
    // The name of an array or a function stands for the element or the call.
    const Expr* named = selected;
    while (isAddress(selected->getType()) && outer(selected))
        selected = outer(selected);
    if (selected != named)
        m_name = m_rewriter.asWritten(*selected).remove(' ').simplified();
    m_type = selected->getType();
    if (isAddress(m_type))
        throw InputError(phrase("'%1' is a pointer or an array; watch one of its elements", m_name));
    if (selected->isPRValue()) {
        m_hosts[selected] = {};
        return;
    }

    const Expr* whole = selected;
    while (outer(whole) && (outer(whole)->isLValue() || decayedArray(outer(whole))))
        whole = outer(whole);
    const Expr* host = outer(whole);
    if (!host)
        throw InputError(phrase("'%1' is not used here; watch it where it is", m_name));
    const bool isAll = whole->IgnoreParens() == selected->IgnoreParens() && isa<CastExpr, BinaryOperator>(host);
    if (!isAll && selected->HasSideEffects(m_rewriter.context()))
        throw InputError(phrase("'%1' would have to be evaluated twice; watch it on another line", m_name));
    while (host->getType()->isPointerType() && outer(host)) // its address goes to a function, which may set it
        host = outer(host);
    m_hosts[host] = {selected, isAll};
}

FunctionSet WatchPoint::functions() const
{
    FunctionSet reaching = m_functions;
    for (std::size_t known = 0; std::exchange(known, reaching.size()) != reaching.size();) {
        for (const FunctionDecl* function : definedFunctions(m_rewriter.context())) {
            if (anyNode(function->getBody(), [&](const Stmt& node) { return reaching.contains(userCallee(node)); }))
                reaching.insert(function);
        }
    }
    return reaching;
}

QString WatchPoint::recording(const QString& value, const Stmt& node) const
{
    return phrase("__auto_type kpx_watched = (%1); kpx_record(kpx, %2, %3, (private const uchar *)&kpx_watched, sizeof "
                  "kpx_watched);",
                  value, m_index, m_loops.depthAt(node));
}

void WatchPoint::beginFunction()
{
    if (m_parameter && m_functions.contains(&m_rewriter.function()))
        m_rewriter.addAtTop('{' + recording(m_name, *m_rewriter.function().getBody()) + '}');
}

bool WatchPoint::wants(const Stmt& node) const
{
    return anyNode(&node, [this](const Stmt& part) { return m_hosts.contains(&part); });
}

QString WatchPoint::rewrite(const Stmt& node, const Next& next)
{
    const auto host = m_hosts.find(&node);
    if (host == m_hosts.end())
        return next();
    if (host->second.isOwnValue) {
        // The text leaves out implicit conversions, such as that of a variable's initial value.
        const QString type = typeText(m_type, m_rewriter.context());
        return phrase("({ %1 kpx_value = (%2); %3 kpx_value; })", type, next(), recording("kpx_value", node));
    }
    const QString again = recording(m_rewriter.asWritten(*host->second.selected), node);
    if (cast<Expr>(node).getType()->isVoidType())
        return phrase("({ %1; %2 })", next(), again);
    return phrase("({ __auto_type kpx_value = (%1); %2 kpx_value; })", next(), again);
}

} // namespace kp
