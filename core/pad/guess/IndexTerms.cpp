#include "core/pad/guess/IndexTerms.h"

#include <cmath>

namespace kp {
namespace {

using SymbolKind = KernelFacts::Meaning::Kind;

std::optional<Polynomial> spanOf(const GuessPlan& plan, const Polynomial& value)
{
    const IndexTerms index(plan, value);
    return index.isUnderstood ? std::optional(index.span) : std::nullopt;
}

std::optional<Polynomial> countOf(const GuessPlan& plan, Symbol symbol)
{
    const KernelFacts::Meaning& meaning = plan.facts.symbols[symbol];
    const Polynomial count = plan.resolved(meaning.count);
    switch (meaning.kind) {
    case SymbolKind::LocalId:
        return Polynomial::of(KernelFacts::localSize(meaning.axis));
    case SymbolKind::GroupId:
        return Polynomial::of(KernelFacts::groupCount(meaning.axis));
    case SymbolKind::Counter: {
        const Polynomial varying = plan.facts.varyingPartOf(count);
        const Polynomial rising = varying.termsWhere(&Polynomial::isPositive);
        const auto more = rising == 0 ? Polynomial() : spanOf(plan, rising);
        return more && count != 0 && (count - varying + *more) != 0 ? std::optional(count - varying + *more)
                                                                    : std::nullopt;
    }
    case SymbolKind::Bounded:
    case SymbolKind::Wrapped:
        if (count.constant() > 4096) // a mask for a type's bits, rather than a size
            return spanOf(plan, meaning.operand);
        return count;
    case SymbolKind::Quotient: {
        const auto whole = spanOf(plan, meaning.operand);
        return whole ? whole->over(count) : std::nullopt;
    }
    case SymbolKind::Loaded:
        return meaning.index < plan.subject.arguments() ? plan.data[meaning.index].range : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace

IndexTerms::IndexTerms(const GuessPlan& plan, const Polynomial& index, const std::vector<KernelFacts::Limit>& limits)
{
    const KernelFacts& facts = plan.facts;
    Polynomial rest = plan.resolved(index);
    std::vector<std::tuple<int, double, KernelFacts::Limit>> ranked;
    for (const KernelFacts::Limit& given : limits) {
        const KernelFacts::Limit limit{plan.resolved(given.value), plan.resolved(given.count)};
        const Polynomial varying = facts.varyingPartOf(limit.value);
        const bool isLoopsOwn = varying.terms().size() == 1 && varying.hasAny([&](Symbol symbol) {
            return facts.is(symbol, SymbolKind::Counter) && facts.symbols[symbol].count != 0;
        });
        if (!isLoopsOwn && plan.isPlain(limit.count) && plan.valueOf(limit.count) >= 1 &&
            (!given.isOfEquality || limit.count == 1))
            ranked.emplace_back(-static_cast<int>(varying.terms().size()), plan.valueOf(nominal(limit.count)), limit);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return std::pair(std::get<0>(one), std::get<1>(one)); });
    for (const auto& [size, count, limit] : ranked)
        take(plan, rest, limit.value, limit.count, true);
    for (int axis = 0; axis < 3; ++axis)
        take(plan, rest, plan.resolved(KernelFacts::globalId(axis)), KernelFacts::globalSize(axis), false);
    for (const Symbol symbol : facts.varyingPartOf(rest).symbols()) {
        const bool isLimited = facts.is(symbol, SymbolKind::Bounded) || facts.is(symbol, SymbolKind::Wrapped);
        if (facts.varies(symbol))
            take(plan, rest, Polynomial::of(symbol), countOf(plan, symbol), isLimited);
    }
    offset = offset + rest.termsWhere([&](const Polynomial& term) { return plan.isPlain(term); });
    isUnderstood &= plan.isPlain(rest);

    std::ranges::stable_sort(terms, {}, [&](const Term& term) { return plan.valueOf(term.stride * 1024); });
    for (const Term& term : terms) {
        if (plan.valueOf(term.span()) >= plan.valueOf(span))
            span = term.span();
    }
}

void IndexTerms::take(const GuessPlan& plan, Polynomial& rest, const Polynomial& value,
                      const std::optional<Polynomial>& count, bool isLimited)
{
    const auto factor = plan.facts.factorIn(rest, value);
    if (!factor || (isLimited && !plan.isPlain(*factor)))
        return;
    rest = rest - *factor * value;
    Term term{*factor, count && plan.isPlain(*count) ? std::optional(plan.resolved(*count)) : std::nullopt, value,
              isLimited};
    if (!plan.isPlain(term.stride))
        term = {1, std::nullopt, value};
    if (plan.valueOf(term.stride * 1024) < 0) {
        offset = offset + term.stride * (term.count.value_or(1) - 1);
        term.stride = term.stride * -1;
    }
    for (const Symbol source : plan.facts.sourcesOf(plan.facts.varyingPartOf(value))) {
        const bool isCounted = value.hasAny([&](Symbol symbol) { return plan.facts.is(symbol, SymbolKind::Counter); });
        if (plan.facts.varies(source) && (!isCounted || value.has(source)))
            term.axis = std::max(term.axis, plan.facts.symbols[source].axis);
    }
    isUnderstood &= term.count.has_value();
    terms.push_back(term);
}

IndexTerms IndexTerms::of(const GuessPlan& plan, int memory, const KernelFacts::Access& access)
{
    const double bytes = plan.subject.elementBytes(memory);
    const bool isStruct =
        memory < plan.subject.arguments() && plan.subject.types[memory]->shape == ElementType::Shape::Struct;
    const Polynomial outer = access.offset.termsWhere([&](const Polynomial& term) {
        return !isStruct || term.constant() || std::abs(term.terms().begin()->second) >= bytes;
    });
    const Polynomial constant = outer.termsWhere([](const Polynomial& term) { return term.constant().has_value(); });
    return {plan, (outer - constant) * (1 / bytes) + std::floor(*constant.constant() / bytes), access.limits};
}

Polynomial nominal(const Polynomial& size)
{
    const Polynomial kept = size.termsWhere([](const Polynomial& term) {
        const Polynomial::Product& product = term.terms().begin()->first;
        return term.isPositive() && std::ranges::any_of(product, [](const auto& factor) { return factor.second > 0; });
    });
    return kept == 0 ? size : kept;
}

void forEachIndex(const GuessPlan& plan,
                  const std::function<void(int, const KernelFacts::Access&, const IndexTerms&)>& visit)
{
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        for (const KernelFacts::Access& access : plan.facts.accessesOf(memory)) {
            if (plan.subject.is(memory, Argument::Kind::Buffer))
                visit(memory, access, IndexTerms::of(plan, memory, access));
            for (const Polynomial& coordinate : access.coordinates)
                visit(memory, access, IndexTerms(plan, coordinate, access.limits));
        }
    }
}

} // namespace kp
