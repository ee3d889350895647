#include "core/analyzer/instrument/LoopProofs.h"

namespace kp {

using namespace clang;

QString LoopProofs::proofOf(const Stmt& node, const std::optional<CountedLoop>& loop)
{
    const auto* element = dyn_cast<ArraySubscriptExpr>(&node);
    if (!element)
        return m_images.proofOf(node);
    const VarDecl* base = variableIn(element->getBase());
    if (!loop || !base || base->getType()->isVectorType() || base->getType()->isIncompleteType() ||
        element->getType()->isArrayType())
        return {};
    // The elements of an array may change, unlike a pointer.
    const bool isArray = base->getType()->isArrayType();
    const std::optional<QString> indices = loop->firstTwoValues(*element->getIdx());
    if (!indices || (isArray ? loop->declares(*base) : !loop->isFixed(*base)))
        return {};
    return phrase("kpx_stays_within(%1, %2, %3, kpx_counted, %4)",
                  isArray ? m_context.boundsOf(*base, false) : m_pointers.boundsOf(element->getBase()),
                  isArray ? "0" : "(size_t)" + toText(base->getName()), sizeOf(element->getType(), m_context.ast()),
                  *indices);
}

QString LoopProofs::rewrite(const Stmt& node, const Next& next)
{
    // An unroll hint must stay next to its loop.
    const Stmt& loop = isa<AttributedStmt>(node) ? *cast<AttributedStmt>(node).getSubStmt() : node;
    const auto preventsCopy = [](const Stmt& part) { return isLoop(part) || isa<LabelStmt, SwitchCase>(part); };
    if (!isLoop(loop) || isa<AttributedStmt>(m_context.rewriter.parentOf(node)) ||
        anyNode(bodyOf(loop), preventsCopy) || leadsTo(&loop, isCollective))
        return next();

    // Sanitize has more to do at an access than to test its bounds.
    const bool provesBounds = !m_context.sanitizes() && !m_context.facts.mayMisalign;
    const std::optional<CountedLoop> counted = provesBounds ? CountedLoop::of(loop, m_context.rewriter) : std::nullopt;
    QStringList proofs;
    forEachNode(bodyOf(loop), [&](const Stmt& part) {
        if (const QString proof = proofOf(part, counted); !proof.isEmpty()) {
            proofs.append(proof);
            m_context.proven.insert(&part);
        }
    });
    if (proofs.isEmpty())
        return next();
    proofs.removeDuplicates();
    const QString unchecked = next();
    m_context.proven.clear();
    return phrase(" if (({ %1 %2; })) { %3; } else%4",
                  counted ? phrase("const kpx_range kpx_counted = %1;", counted->range()) : QString(),
                  proofs.join(" && "), unchecked, next());
}

} // namespace kp
