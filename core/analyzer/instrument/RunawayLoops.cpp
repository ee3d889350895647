#include "core/analyzer/instrument/RunawayLoops.h"

namespace kp {

using namespace clang;

namespace {

/// `for (...; i < n; i++)` ends whatever it reads, and compilers make it fast only as long as they can count its
/// passes.
bool isCounted(const Stmt& loop)
{
    const auto* counting = dyn_cast<ForStmt>(&loop);
    const Expr* condition = counting && counting->getInc() ? counting->getCond() : nullptr;
    const auto* comparison = dyn_cast_or_null<BinaryOperator>(condition ? condition->IgnoreParenImpCasts() : nullptr);
    const auto isElement = [](const Stmt& part) {
        return isa<Expr>(part) && pointerOf(cast<Expr>(&part)) && !wholeOf(cast<Expr>(&part));
    };
    return comparison && comparison->isRelationalOp() && !anyNode(comparison, isElement);
}

} // namespace

QString RunawayLoops::rewrite(const Stmt& node, const Next& next)
{
    const Stmt* loop = m_rewriter.parentOf(node);
    if (!loop || !isLoop(*loop) || bodyOf(*loop) != &node || isCounted(*loop) || leadsTo(loop, isCollective))
        return next();
    return " if (KPX_HAS_RUN_AWAY) break; else" + next();
}

} // namespace kp
