#include "core/analyzer/instrument/Barriers.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

bool isBarrier(const Stmt& node)
{
    const QString name = builtInCallee(node);
    return name == "barrier" || name == "work_group_barrier";
}

} // namespace

const Stmt* Barriers::barrierIn(const Stmt* node)
{
    if (!node)
        return nullptr;
    if (const auto known = m_barriers.find(node); known != m_barriers.end())
        return known->second;
    m_barriers[node] = nullptr; // for a function that calls itself
    const Stmt* found = isCollective(*node) ? node : nullptr;
    if (const FunctionDecl* callee = userCallee(*node))
        found = barrierIn(callee->getBody());
    for (const Stmt* child : node->children())
        found = found ? found : barrierIn(child);
    return m_barriers[node] = found;
}

void Barriers::beginFunction()
{
    m_uniformity.emplace(m_rewriter.function(), m_rewriter.isEntry(),
                         [this](const Stmt& node) { return barrierIn(&node) != nullptr; });
}

/// Null if the jump stays within that statement, or passes no barrier.
const Stmt* Barriers::barrierSkippedBy(const Stmt& jump, const Stmt& within)
{
    if (const auto* leap = dyn_cast<GotoStmt>(&jump)) {
        const bool staysWithin =
            anyNode(&within, [&](const Stmt& node) { return &node == leap->getLabel()->getStmt(); });
        return staysWithin ? nullptr : barrierIn(m_rewriter.function().getBody());
    }
    if (!isa<ReturnStmt, BreakStmt, ContinueStmt>(jump))
        return nullptr;
    bool leavesAnyway = false; // by a break that follows
    for (const Stmt* node = &jump; m_rewriter.parentOf(*node); node = m_rewriter.parentOf(*node)) {
        const Stmt* parent = m_rewriter.parentOf(*node);
        const bool isTarget =
            !isa<ReturnStmt>(jump) && (isLoop(*parent) || (isa<BreakStmt>(jump) && isa<SwitchStmt>(parent)));
        if (isLoop(*parent) && !isa<ContinueStmt>(jump) && barrierIn(parent))
            return barrierIn(parent);
        if (isTarget)
            return nullptr;
        leavesAnyway &= !isLoop(*parent) && !isa<SwitchStmt>(parent);
        if (!isa<CompoundStmt>(parent) || leavesAnyway)
            continue;
        for (auto later = std::find(parent->child_begin(), parent->child_end(), node);
             !leavesAnyway && ++later != parent->child_end();) {
            if (barrierIn(*later))
                return barrierIn(*later);
            leavesAnyway = isa<ReturnStmt>(jump) && isa<BreakStmt>(*later);
        }
    }
    return nullptr;
}

QString Barriers::passing(const CallExpr& barrier, const Next& next) const
{
    // The values of Clang's own CLK_ macros: local, global and image.
    const std::int64_t fences = constantValue(*barrier.getArg(0), m_context.ast()).value_or(7);
    return phrase("(%1, kpx_passed_barrier(kpx, %2, %3))", next(), fences & 1, (fences & 6) != 0);
}

QString Barriers::voting(const Stmt& barrier, const Stmt& branch, const QString& value)
{
    return phrase(" kpx_vote(%1, %2)",
                  m_context.site(barrier, Finding::Access::None, builtInCallee(barrier), m_rewriter.placeOf(branch)),
                  value);
}

QString Barriers::putOff(const Stmt& jump)
{
    // Those that go to the same place have the same number.
    const auto goesThere = [&](const Stmt* other) {
        return other->getStmtClass() == jump.getStmtClass() &&
               (!isa<GotoStmt>(jump) || cast<GotoStmt>(other)->getLabel() == cast<GotoStmt>(jump).getLabel());
    };
    const auto number = std::ranges::find_if(m_excursion->jumps, goesThere) - m_excursion->jumps.begin() + 1;
    const Expr* value = isa<ReturnStmt>(jump) ? cast<ReturnStmt>(jump).getRetValue() : nullptr;
    QString keeping;
    if (value)
        keeping = phrase("%1(%2);", m_excursion->result.isEmpty() ? QString() : m_excursion->result + " = ",
                         m_rewriter.text(value));
    return phrase(" do { %1 %2 = %3; goto %4; } while (0)", keeping, m_excursion->choice, number, m_excursion->label);
}

QString Barriers::withJumpsPutOff(const Stmt& statement, const Next& next)
{
    Excursion excursion;
    forEachNode(&statement, [&](const Stmt& node) {
        if (barrierSkippedBy(node, statement))
            excursion.jumps.push_back(&node);
    });
    const auto mayDiffer = [this](const Stmt& node) { return !m_uniformity->isUniform(conditionOf(node)); };
    if (excursion.jumps.empty() || !anyNode(&statement, mayDiffer))
        return next();

    excursion.choice = m_rewriter.freshName();
    excursion.label = m_rewriter.freshName();
    if (const QualType returned = m_rewriter.function().getReturnType(); !returned->isVoidType()) {
        excursion.result = m_rewriter.freshName();
        m_rewriter.addAtTop(phrase("%1 %2;", typeText(returned, m_context.ast()), excursion.result));
    }
    m_excursion = excursion;
    QString text = phrase(
        " if (1) { %1 = 0; %2; %3: %1 = %4;", excursion.choice, next(), excursion.label,
        voting(*barrierSkippedBy(*excursion.jumps.front(), statement), *excursion.jumps.front(), excursion.choice));
    m_excursion.reset();
    m_rewriter.addAtTop(phrase("int %1;", excursion.choice));
    for (std::size_t index = 0; index < excursion.jumps.size(); ++index) {
        const Stmt& jump = *excursion.jumps[index];
        text += phrase(" if (%1 == %2) %3;", excursion.choice, index + 1,
                       isa<ReturnStmt>(jump) ? "return " + excursion.result : m_rewriter.asWritten(jump));
    }
    // Clang's statements leave out a semicolon at their end, which then follows this text. The else takes it.
    return text +
           (m_rewriter.asWritten(statement).contains(QRegularExpression("[};]$")) ? " } else {}" : " } else (void)0");
}

QString Barriers::rewrite(const Stmt& node, const Next& next)
{
    if (isBarrier(node))
        return passing(cast<CallExpr>(node), next);
    if (m_excursion)
        return llvm::is_contained(m_excursion->jumps, &node) ? putOff(node) : next();
    const Stmt* parent = m_rewriter.parentOf(node);
    while (isa_and_nonnull<LabelStmt, SwitchCase>(parent))
        parent = m_rewriter.parentOf(*parent);
    if (!parent || !barrierIn(parent) || barrierIn(&node) == barrierIn(parent))
        return next();
    if (conditionOf(*parent) == &node && !m_uniformity->isUniform(conditionOf(*parent)) &&
        !conditionOf(*parent)->getType()->isVectorType())
        return voting(*barrierIn(parent), node, phrase(isa<SwitchStmt>(parent) ? "(%1)" : "!!(%1)", next()));
    return isa<IfStmt, ForStmt, WhileStmt, DoStmt, SwitchStmt, CompoundStmt, AttributedStmt>(node) && !barrierIn(&node)
               ? withJumpsPutOff(node, next)
               : next();
}

} // namespace kp
