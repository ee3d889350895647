#include "core/analyzer/instrument/WatchedLoops.h"

#include "core/analyzer/instrument/StepMap.h"

namespace kp {

using namespace clang;

QStringList WatchedLoops::parametersOf(const FunctionDecl&, bool isEntry)
{
    if (!isEntry)
        return {"uint kpx_depth"};
    QStringList parameters;
    for (std::size_t watch = 0; watch < m_watches; ++watch)
        parameters.append(phrase("global uchar *kernelpad_values_%1, global uint *kernelpad_table_%1", watch));
    return parameters;
}

void WatchedLoops::beginFunction()
{
    if (!m_rewriter.isEntry())
        return;
    m_rewriter.addAtTop("kpx_state kpx_own = {{0}}; private kpx_state *kpx = &kpx_own; const uint kpx_depth = 0;");
    for (std::size_t watch = 0; watch < m_watches; ++watch)
        m_rewriter.addAtTop(phrase("kpx_begin_watch(kpx, %1, kernelpad_values_%1, kernelpad_table_%1);", watch));
}

bool WatchedLoops::isLoopBody(const Stmt& node) const
{
    const Stmt* loop = m_rewriter.parentOf(node);
    return loop && isLoop(*loop) && bodyOf(*loop) == &node && !isNeverTrue(conditionOf(*loop), m_rewriter.context());
}

QString WatchedLoops::depthAt(const Stmt& node) const
{
    int depth = 0;
    for (const Stmt* part = &node; part; part = m_rewriter.parentOf(*part))
        depth += isLoopBody(*part) ? 1 : 0;
    return phrase("kpx_depth + %1", depth);
}

QString WatchedLoops::beginningPass(const QString& depth)
{
    constexpr int mostLoops = 4095;
    return phrase("kpx_begin_pass(kpx, %1, %2)", depth, m_loops++ % mostLoops + 1);
}

/// A call counts as a loop with one pass, so that two calls of one function get rows of their own.
QStringList WatchedLoops::argumentsOf(const CallExpr& call)
{
    return {phrase("(%1, %2 + 1)", beginningPass(depthAt(call)), depthAt(call))};
}

QString WatchedLoops::rewrite(const Stmt& node, const Next& next)
{
    if (!isLoopBody(node))
        return next();
    const QString pass = beginningPass(depthAt(node) + " - 1");
    return phrase(isa<CompoundStmt>(node) ? " { %1; %2 }" : " if (%1, 0) {} else %2", pass, next());
}

} // namespace kp
