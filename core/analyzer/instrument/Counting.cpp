#include "core/analyzer/instrument/Counting.h"

#include "core/analyzer/instrument/ProgramFacts.h"

namespace kp {

using namespace clang;

bool hasIndependentGroups(const FunctionDecl& kernel)
{
    return !leadsTo(kernel.getBody(), [](const Stmt& node) {
        const auto* value = dyn_cast<Expr>(&node);
        const QualType shared = isAtomicCall(node) ? cast<CallExpr>(node).getArg(0)->getType()->getPointeeType()
                                : value && value->getType().isVolatileQualified() ? value->getType()
                                                                                  : QualType();
        return !shared.isNull() && (spaceOf(shared) == MemorySpace::Global || spaceOf(shared) == MemorySpace::Generic);
    });
}

QStringList Counting::parametersOf(const FunctionDecl&, bool isEntry)
{
    if (!isEntry)
        return {"uint kpx_key"};
    return {"global uint4 *kernelpad_slots", "global const ulong4 *kernelpad_groups", "uint4 kernelpad_sample",
            "uint kernelpad_group_size"};
}

QStringList Counting::argumentsOf(const CallExpr& call)
{
    return {phrase("kpx_mix(%1) + %2", keyOf(m_position.loop), m_calls[userCallee(call)]++)};
}

QString Counting::keyOf(const Stmt* loop) const
{
    return loop ? phrase("kpx_loop_%1.x", m_loops.at(loop)) : "kpx_key";
}

QString Counting::slotsOf(int counter, const Stmt* loop) const
{
    const Counter& own = m_table.counters[counter];
    return phrase("kpx, %1%2, %3, %4", own.kernel < 0 ? "" : "KPX_SHARED_SLOTS + ", own.firstSlot, own.slotCount,
                  keyOf(loop));
}

QString Counting::counting(const Stmt& node, const Counted& access)
{
    const Counter& counter = access.counter;
    if (counter.space == MemorySpace::Private)
        return {};
    const bool isSplit = mayChangeObject(access.through);
    const int index = m_map.addCounter(counter, m_position, isSplit ? 2 : 1);
    m_map.addSite(ProfileSite::Kind::Access, node.getBeginLoc(), index, m_position);
    const int mark = counter.isWrite ? Profile::isWritten : Profile::isRead;
    return phrase("kpx_count_access(%1, %2, %3, %4, %5, %6); ", slotsOf(index, m_position.loop),
                  isSplit ? std::min(m_table.counters[index].slotCount, 8U) : 1, access.bounds, access.offset,
                  counter.bytes, counter.kind == Counter::Kind::Atomic ? mark | Profile::isRead : mark);
}

bool Counting::mayChangeObject(const Expr* through) const
{
    const VarDecl* variable = variableIn(through);
    const auto assignsIt = [&](const Stmt& node) {
        const auto* assignment = dyn_cast<BinaryOperator>(&node);
        return assignment && assignment->getOpcode() == BO_Assign && variableIn(assignment->getLHS()) == variable;
    };
    return through && (!m_rewriter.isEntry() || !isa_and_nonnull<ParmVarDecl>(variable) ||
                       anyNode(m_rewriter.function().getBody(), assignsIt));
}

const Stmt* Counting::loopBegunBy(const Stmt& node) const
{
    const Stmt* loop = m_rewriter.parentOf(node);
    if (!loop || !repeats(*loop, m_rewriter.context()))
        return nullptr;
    const Stmt* first = conditionOf(*loop) && !isa<DoStmt>(loop) ? conditionOf(*loop) : bodyOf(*loop);
    return first == &node ? loop : nullptr;
}

bool Counting::wants(const Stmt& node) const
{
    return m_map.counterAt(node) || loopBegunBy(node);
}

QString Counting::preceded(const Stmt& node, const QString& first, const QString& text) const
{
    if (isa<Expr>(node))
        return phrase(" (%1, %2)", first, text);
    return phrase(isa<CompoundStmt>(m_rewriter.parentOf(node)) ? " %1; %2" : " if (%1, 0) {} else %2", first, text);
}

QString Counting::rewrite(const Stmt& node, const Next& next)
{
    if (&node == m_rewriter.function().getBody() && m_rewriter.isEntry())
        m_rewriter.addAtTop("const uint kpx_key = kpx_begin_profiling(kpx, kernelpad_slots, kernelpad_groups, "
                            "kernelpad_sample, kernelpad_group_size);");
    if (repeats(node, m_rewriter.context())) {
        const int number = m_loops.emplace(&node, m_loops.size() + 1).first->second;
        m_rewriter.addAtTop(phrase("uint2 kpx_loop_%1 = 0;", number));
    }
    const BlockMap::Position outer = m_position;
    const Stmt* begun = loopBegunBy(node);
    const Stmt* parent = m_rewriter.parentOf(node);
    if (const BlockMap::Position* known = m_map.positionOf(node))
        m_position = *known;
    else if (parent && repeats(*parent, m_rewriter.context())) // a constant condition
        m_position.loop = parent;
    QString text = next();
    if (const auto counter = m_map.counterAt(node))
        text = preceded(node, phrase("kpx_count(%1)", slotsOf(*counter, m_position.loop)), text);
    m_position = outer;
    if (!begun)
        return text;
    return preceded(node, phrase("KPX_NEXT_PASS(kpx_loop_%1, %1, %2)", m_loops.at(begun), keyOf(outer.loop)), text);
}

} // namespace kp
