#include "core/pad/guess/SymbolicValues.h"

#include <cmath>

namespace kp {
namespace {

using MeaningKind = KernelFacts::Meaning::Kind;

constexpr std::size_t mostTerms = 40;
constexpr std::size_t mostComparisons = 16;

SymbolicValues::Comparisons joined(SymbolicValues::Comparisons first, const SymbolicValues::Comparisons& second)
{
    first.insert(first.end(), second.begin(), second.end());
    first.resize(std::min(first.size(), mostComparisons));
    return first;
}

} // namespace

Polynomial SymbolicValues::unknown(std::initializer_list<Polynomial> from, bool varies)
{
    std::set<Symbol> sources;
    for (const Polynomial& one : from) {
        sources.merge(m_facts.sourcesOf(one));
        varies |= m_facts.varies(one);
    }
    return Polynomial::of(
        m_facts.add({.kind = varies ? MeaningKind::Varying : MeaningKind::Uniform, .sources = std::move(sources)}));
}

Polynomial SymbolicValues::shared(KernelFacts::Meaning meaning)
{
    const auto next = static_cast<Symbol>(m_facts.symbols.size());
    const auto [entry, isNew] =
        m_shared.try_emplace({meaning.kind, meaning.index, meaning.axis, meaning.operand, meaning.count}, next);
    if (isNew) {
        meaning.sources = m_facts.sourcesOf(meaning.operand);
        meaning.sources.merge(m_facts.sourcesOf(meaning.count));
        if (meaning.kind == MeaningKind::Loaded)
            meaning.sources.insert(next);
        m_facts.add(std::move(meaning));
    }
    return Polynomial::of(entry->second);
}

Polynomial SymbolicValues::apply(KernelModel::Op op, const Polynomial& a, const Polynomial& b, const Polynomial& c)
{
    using enum KernelModel::Op;
    const auto shift = b.constant() >= 0 && b.constant() < 48 ? std::optional(std::exp2(*b.constant())) : std::nullopt;
    switch (op) {
    case Add:
        return a.terms().size() + b.terms().size() > mostTerms ? unknown({a, b}) : a + b;
    case Subtract:
        return a.terms().size() + b.terms().size() > mostTerms ? unknown({a, b}) : difference(a, b);
    case Multiply:
        return a.terms().size() * b.terms().size() > mostTerms || (m_facts.varies(a) && m_facts.varies(b))
                   ? unknown({a, b})
                   : a * b;
    case Divide:
        return b.constant() && b != 0 ? *a.over(b) : unknown({a, b});
    case Quotient:
        return quotient(a, b);
    case Remainder:
        return m_facts.varies(a) && !m_facts.varies(b) ? shared({MeaningKind::Wrapped, 0, -1, a, b}) : unknown({a, b});
    case ShiftLeft:
        return shift ? a * *shift : unknown({a, b});
    case ShiftRight:
        return shift ? quotient(a, *shift) : unknown({a, b});
    case BitAnd:
        return m_facts.varies(b) ? mask(b, a) : mask(a, b);
    case Min:
    case Max:
        return m_facts.varies(a) ? extreme(a, b, op == Min) : extreme(b, a, op == Min);
    case Less:
        return condition(a, b, {{a, b}}, {{b, a + 1}});
    case Equal:
        return condition(a, b, {{a, b + 1, true}, {b, a + 1, true}}, {{a, b, true}, {b, a, true}});
    case Not:
        return condition(a, b, known(a, false), known(a, true));
    case And:
        return condition(a, b, joined(known(a, true), known(b, true)), {});
    case Or:
        return condition(a, b, {}, joined(known(a, false), known(b, false)));
    case Select:
        m_facts.tested.merge(m_facts.sourcesOf(a));
        if (const auto truth = a.constant())
            return *truth != 0 ? b : c;
        return either(b, known(a, true), c, known(a, false));
    case Truncate:
    case Floor:
        return a.constant() ? Polynomial(std::floor(*a.constant())) : a;
    default:
        return unknown({a, b});
    }
}

/// `i - i / w * w` is a remainder.
Polynomial SymbolicValues::difference(const Polynomial& a, const Polynomial& b)
{
    Polynomial result = a - b;
    for (const Symbol symbol : b.symbols()) {
        const KernelFacts::Meaning& meaning = m_facts.symbols[symbol];
        const auto factor =
            meaning.kind == MeaningKind::Quotient ? m_facts.factorIn(result, meaning.operand) : std::nullopt;
        if (factor && result.factorOf(symbol) + *factor * meaning.count == 0)
            return result + *factor * (meaning.count * Polynomial::of(symbol) - meaning.operand +
                                       shared({MeaningKind::Wrapped, 0, -1, meaning.operand, meaning.count}));
    }
    return result;
}

Polynomial SymbolicValues::quotient(const Polynomial& a, const Polynomial& b)
{
    if (m_facts.varies(b) || b.terms().size() != 1)
        return unknown({a, b});
    if (a.constant() && b.constant())
        return std::trunc(*a.constant() / *b.constant());
    // Sizes are rounded up anyway, as by (n + b - 1) / b.
    if (!m_facts.varies(a) && a.terms().size() == 1 && b.constant())
        m_facts.roundedDown.insert(*a.over(b));
    if (!m_facts.varies(a))
        return *(a.terms().size() > 1 && (a - b + 1).terms().size() == 1 ? a - b + 1 : a).over(b);
    const Polynomial exact = *a.over(b);
    if (b.constant() &&
        std::ranges::all_of(exact.terms(), [](const auto& term) { return term.second == std::round(term.second); }))
        return exact;
    return shared({MeaningKind::Quotient, 0, -1, a, b});
}

Polynomial SymbolicValues::mask(const Polynomial& a, const Polynomial& b)
{
    if (m_facts.varies(b) || !m_facts.varies(a))
        return unknown({a, b});
    return b.isPositive() ? shared({MeaningKind::Wrapped, 0, -1, a, b + 1}) : a;
}

/// If only one of them varies, that is `a`.
Polynomial SymbolicValues::extreme(const Polynomial& a, const Polynomial& b, bool isMin)
{
    if (a.constant() && b.constant())
        return (*a.constant() < *b.constant()) == isMin ? a : b;
    if (!m_facts.varies(a))
        return a.constant() ? b : a;
    return isMin && !m_facts.varies(b) ? shared({MeaningKind::Bounded, 0, -1, a, b + 1}) : a;
}

Polynomial SymbolicValues::condition(const Polynomial& a, const Polynomial& b, Comparisons whenTrue,
                                     Comparisons whenFalse)
{
    // Of constants, as from macros, it is known which side is taken.
    const auto holds = [](const KernelFacts::Comparison& one) { return (one.right - one.left).constant() > 0; };
    if (a.constant() && b.constant() && !whenTrue.empty() && !whenFalse.empty() && whenTrue.size() <= 2)
        return std::ranges::all_of(whenTrue, holds) ? 1 : 0;
    Polynomial result = unknown({a, b});
    m_facts.symbols.back().whenTrue = std::move(whenTrue);
    m_facts.symbols.back().whenFalse = std::move(whenFalse);
    return result;
}

SymbolicValues::Comparisons SymbolicValues::known(const Polynomial& condition, bool isTrue) const
{
    if (const auto symbol = condition.symbol()) {
        const KernelFacts::Meaning& meaning = m_facts.symbols[*symbol];
        if (!meaning.whenTrue.empty() || !meaning.whenFalse.empty())
            return isTrue ? meaning.whenTrue : meaning.whenFalse;
    }
    return {isTrue ? KernelFacts::Comparison{0, condition, true} : KernelFacts::Comparison{condition, 1, true}};
}

Polynomial SymbolicValues::either(const Polynomial& a, const Comparisons& whereA, const Polynomial& b,
                                  const Comparisons& whereB)
{
    if (a == b)
        return a;
    const auto plainness = [this](const Polynomial& value) {
        const Polynomial varying = m_facts.varyingPartOf(value);
        const bool isUnknown = value.hasAny([this](Symbol symbol) {
            return m_facts.is(symbol, MeaningKind::Varying) || m_facts.is(symbol, MeaningKind::Uniform);
        });
        // The one that reaches further, unless it runs backwards like a mirrored index.
        return std::tuple(varying != 0, !isUnknown, varying.isPositive(), varying.terms().size(), !value.constant(),
                          -static_cast<int>(value.terms().size()), value.constant());
    };
    const bool takesA = plainness(a) >= plainness(b);
    const Polynomial& taken = takesA ? a : b;
    for (const KernelFacts::Comparison& comparison : takesA ? whereA : whereB) {
        const Polynomial shift = taken - comparison.left;
        if (m_facts.varies(taken) && !m_facts.varies(comparison.right) && shift.constant() && !comparison.isOfEquality)
            return shared({MeaningKind::Bounded, 0, -1, taken, comparison.right + shift});
    }
    return taken;
}

} // namespace kp
