#include "core/pad/guess/KernelFacts.h"

namespace kp {

KernelFacts::KernelFacts(const GuessSubject& subject)
    : accesses(std::max(subject.model.memories.size(), subject.kernel.args.size())),
      hasBarriers(subject.model.hasBarriers)
{
    using enum Meaning::Kind;
    for (const Meaning::Kind kind : {LocalSize, GroupCount, LocalId, GroupId}) {
        for (int axis = 0; axis < 3; ++axis)
            add({.kind = kind, .axis = axis, .sources = {static_cast<Symbol>(symbols.size())}});
    }
    for (int index = 0; index < std::ssize(subject.inputs); ++index)
        add({.kind = Input, .index = index, .sources = {input(index)}});
}

Symbol KernelFacts::add(Meaning meaning)
{
    symbols.push_back(std::move(meaning));
    return static_cast<Symbol>(symbols.size()) - 1;
}

bool KernelFacts::varies(const Polynomial& value) const
{
    return value.hasAny([this](Symbol symbol) { return varies(symbol); });
}

Polynomial KernelFacts::varyingPartOf(const Polynomial& value) const
{
    return value.termsWhere([this](const Polynomial& term) { return varies(term); });
}

std::set<Symbol> KernelFacts::sourcesOf(const Polynomial& value) const
{
    std::set<Symbol> sources;
    for (const Symbol symbol : value.symbols())
        sources.insert(symbols[symbol].sources.begin(), symbols[symbol].sources.end());
    return sources;
}

std::vector<KernelFacts::Limit> KernelFacts::limitsFrom(const Comparison& comparison) const
{
    Limit limit{comparison.left, comparison.right, comparison.isOfEquality};
    if (varies(limit.count)) {
        const Polynomial difference = limit.value - limit.count;
        limit.value = varyingPartOf(difference);
        limit.count = limit.value - difference;
    }
    const Polynomial varying = varyingPartOf(limit.value);
    if (varying == 0 || varying.termsWhere(&Polynomial::isPositive) != varying)
        return {};
    const auto alone = varying.symbol();
    if (!alone || !is(*alone, Meaning::Kind::Quotient))
        return {limit};
    const Meaning& quotient = symbols[*alone];
    std::vector<Limit> limits = limitsFrom({quotient.operand, limit.count * quotient.count, limit.isOfEquality});
    limits.push_back(limit);
    return limits;
}

std::optional<Polynomial> KernelFacts::factorIn(const Polynomial& whole, const Polynomial& part) const
{
    std::set<Symbol> varying = part.symbols();
    std::erase_if(varying, [this](Symbol symbol) { return !varies(symbol); });
    if (varying.empty() || !whole.has(*varying.begin()))
        return std::nullopt;
    auto factor = whole.factorOf(*varying.begin()).over(part.factorOf(*varying.begin()));
    if (!factor || varies(*factor) ||
        (whole - *factor * part).hasAny([&](Symbol left) { return varying.contains(left); }))
        return std::nullopt;
    return factor;
}

bool KernelFacts::isRead(int memory) const
{
    return std::ranges::count(accesses[memory], KernelModel::Step::Kind::Read, &Access::kind) > 0;
}

bool KernelFacts::isWritten(int memory) const
{
    return std::ranges::any_of(accesses[memory], &Access::writes);
}

bool KernelFacts::usesGroups() const
{
    return hasBarriers || std::ranges::any_of(queries, [](const auto& query) {
               return query.first != KernelModel::Op::GlobalId && query.first != KernelModel::Op::GlobalSize;
           });
}

int KernelFacts::launchAxes() const
{
    int axes = 0;
    for (const auto& [op, axis] : queries)
        axes = op <= KernelModel::Op::GroupId ? std::max(axes, axis + 1) : axes;
    return axes;
}

} // namespace kp
