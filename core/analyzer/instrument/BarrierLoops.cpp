#include "core/analyzer/instrument/BarrierLoops.h"

namespace kp {

using namespace clang;

namespace {

// They stand before the parts of a loop until its whole text is there. Sources are Latin-1 here, so none has them.
constexpr QChar conditionSign(0xe000);
constexpr QChar bodySign(0xe001);

/// A `do` loop has its condition where the ways meet.
bool needsEnd(const Stmt* node)
{
    return isa_and_nonnull<ForStmt, WhileStmt>(node) && leadsTo(node, isCollective);
}

} // namespace

bool BarrierLoops::wants(const Stmt& node) const
{
    return needsEnd(m_rewriter.parentOf(node));
}

QString BarrierLoops::rewrite(const Stmt& node, const Next& next)
{
    QString text = next();
    if (needsEnd(&node)) {
        const auto* counting = dyn_cast<ForStmt>(&node);
        const qsizetype body = text.indexOf(bodySign);
        text.remove(body, 1).insert(text.lastIndexOf(')', body - 1), !counting            ? "; KPX_END_PASS"
                                                                     : counting->getInc() ? ", KPX_END_PASS"
                                                                                          : "KPX_END_PASS");
        if (const qsizetype condition = text.indexOf(conditionSign); condition >= 0)
            text.replace(condition, 1, ';').replace(text.lastIndexOf("while", condition), 5, "for");
    }
    if (const Stmt* loop = m_rewriter.parentOf(node); needsEnd(loop) && bodyOf(*loop) == &node)
        return bodySign + text;
    return wants(node) && isa<WhileStmt>(m_rewriter.parentOf(node)) ? conditionSign + text : text;
}

} // namespace kp
