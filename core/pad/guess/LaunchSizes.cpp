#include "core/pad/guess/IndexTerms.h"
#include "core/pad/guess/PlanSteps.h"

namespace kp {
namespace {

/// Finds the number of groups along one axis, from the strongest evidence that there is.
class AxisSizer {
public:
    AxisSizer(GuessPlan& plan, int axis)
        : m_plan(plan), m_axis(axis), m_group(KernelFacts::groupId(axis)), m_groups(KernelFacts::groupCount(axis))
    {
    }

    bool isDone() const { return m_plan.derived.contains(m_groups); }

    /// As in `if (x < width)`. Tests before writes count most.
    void followTests()
    {
        std::map<Polynomial, Evidence> candidates;
        double writes = 0;
        for (int memory = 0; memory < m_plan.subject.arguments(); ++memory) {
            for (const KernelFacts::Access& access : m_plan.facts.accessesOf(memory)) {
                const bool isOutput = access.writes() && m_plan.subject.isData(memory);
                writes += isOutput ? 1 : 0;
                std::set<Polynomial> seen;
                for (const KernelFacts::Limit& limit : access.limits) {
                    if (const auto groups = groupsWithin(limit); groups && seen.insert(*groups).second) {
                        candidates[*groups].writes += isOutput ? 1 : 0;
                        candidates[*groups].weight += (isOutput ? 10 : 1) * strengthOf(limit);
                    }
                }
            }
        }
        std::erase_if(candidates, [&](const auto& one) { return one.second.writes < writes && isSmall(one.first); });
        const auto best = std::ranges::max_element(candidates, {}, [](const auto& one) { return one.second.weight; });
        if (best == candidates.end())
            return;
        m_plan.axes[m_axis].isGuarded = true;
        adopt(best->first, "the kernel tests its ids against this");
    }

    /// In `y * width + x`, x goes up to the width.
    void followStrides()
    {
        std::optional<Polynomial> least;
        forEachIndex(m_plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
            const auto pitch = pitchIn(index);
            std::vector<Polynomial> strides;
            for (const IndexTerms::Term& term : index.terms) {
                // A transposed tile takes its column from the group, and its row from the work-item of the same axis.
                const bool isOwn = term.axis == m_axis && (term.value.has(m_group) || !isSize(term.stride));
                if (!isOwn && (term.stride.constant() ? term.axis >= 0 : isSize(term.stride)))
                    strides.push_back(term.stride);
            }
            for (const auto& [product, factor] : index.offset.terms()) {
                if (Polynomial(product, 1).hasAny([&](Symbol one) {
                        return maySize(one) && sizeRoleOf(m_plan.nameOf(one)) != SizeRole::None;
                    }))
                    strides.emplace_back(product, std::abs(factor));
            }
            for (const Polynomial& stride : pitch ? strides : std::vector<Polynomial>()) {
                const auto groups = stride.over(*pitch);
                if (groups && dividesByNoSize(*groups) && m_plan.valueOf(*groups * localSize()) > 1 &&
                    (stride.constant() ? groups->constant().value_or(1) >= 1 : isSize(*groups)) &&
                    (!least || m_plan.valueOf(*groups * 1024) < m_plan.valueOf(*least * 1024)))
                    least = groups;
            }
        });
        const bool isOnlyPitch = least && least->hasAny([&](Symbol one) { return namesRowLength(m_plan.nameOf(one)); });
        if (least && !least->has(m_groups) && !(isOnlyPitch && spareInput()))
            adopt(*least, "the length of a row in the kernel's indices");
    }

    /// As in `min(x, width - 1)`, or for another index into the same buffer.
    void followOtherIndices()
    {
        for (const KernelFacts::Meaning& clamp : m_plan.facts.symbols) {
            const auto groups = clamp.kind == KernelFacts::Meaning::Kind::Bounded
                                    ? groupsWithin({clamp.operand, clamp.count})
                                    : std::nullopt;
            if (groups && !isSmall(*groups) && strengthOf({clamp.operand, clamp.count}) >= 1 && !isDone())
                adopt(*groups, "the kernel clamps its ids to this");
        }
        std::map<std::pair<int, Polynomial>, Polynomial> loops; // by memory and stride
        std::map<std::pair<int, Polynomial>, Polynomial> pitches;
        forEachIndex(m_plan, [&](int memory, const KernelFacts::Access& access, const IndexTerms& index) {
            if (index.terms.empty() || !access.coordinates.empty())
                return;
            const IndexTerms::Term& top = index.terms.back();
            if (top.value.has(m_group))
                pitches[{memory, top.stride}] = top.value.factorOf(m_group);
            else if (top.count && isSize(*top.count) && !top.count->has(m_groups) && index.terms.size() == 1)
                loops[{memory, top.stride}] = nominal(*top.count);
        });
        for (const auto& [key, pitch] : pitches) {
            if (const auto groups = loops.contains(key) ? loops[key].over(pitch) : std::nullopt; groups && !isDone())
                adopt(*groups, "a loop goes this far through the same buffer");
        }
    }

    void followNames()
    {
        const auto spare = spareInput();
        if (!spare || m_plan.facts.asks(KernelModel::Op::GlobalSize, m_axis))
            return;
        Polynomial size = Polynomial::of(*spare);
        const SizeRole role = sizeRoleOf(m_plan.nameOf(*spare));
        for (const Symbol other : m_plan.inputSymbols()) { // a picture, with one work-item for each pixel
            const SizeRole otherRole = sizeRoleOf(m_plan.nameOf(other));
            if (m_plan.launchAxes == 1 && !isOuter() && size.symbol() && !m_plan.inputOf(other)->isReal() &&
                std::minmax({role, otherRole}) == std::pair(SizeRole::Width, SizeRole::Height))
                size = size * Polynomial::of(other);
        }
        adopt(*size.over(coveredByGroup()), "by its name, this is the size");
    }

    /// A matrix with one size is square. Else nothing tells the size, and any will do.
    void makeUp()
    {
        bool isInIndex = false;
        forEachIndex(m_plan, [&](int, const KernelFacts::Access& access, const IndexTerms& index) {
            isInIndex |= pitchIn(index) || m_plan.facts.sourcesOf(access.offset).contains(m_group) ||
                         !access.coordinates.empty();
        });
        if (m_plan.launchAxes > 1 && !isInIndex && !m_plan.facts.tested.contains(m_group)) {
            m_plan.derive(m_groups, 1);
            return;
        }
        const int other = m_axis == 0 ? 1 : 0;
        const auto side = (m_plan.resolved(Polynomial::of(KernelFacts::groupCount(other))) *
                           AxisSizer(m_plan, other).coveredByGroup())
                              .symbol();
        if (m_plan.launchAxes == 2 && side && m_plan.inputOf(*side) &&
            sizeRoleOf(m_plan.nameOf(*side)) <= SizeRole::Count && !namesRowLength(m_plan.nameOf(*side)))
            return adopt(*Polynomial::of(*side).over(coveredByGroup()),
                         "with one size, the data is taken to be square");
        m_plan.derive(m_groups, *m_plan.addFreeSize(role()).over(coveredByGroup()));
        m_plan.axes[m_axis].isDeclared = m_plan.facts.asks(KernelModel::Op::GlobalSize, m_axis) ||
                                         std::ranges::any_of(m_plan.axes, &GuessPlan::Axis::isDeclared);
    }

private:
    struct Evidence {
        double writes = 0;
        double weight = 0;
    };

    Polynomial localSize() const { return m_plan.resolved(Polynomial::of(KernelFacts::localSize(m_axis))); }

    SizeRole role() const
    {
        return m_plan.launchAxes == 1 ? SizeRole::Count
                                      : std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[m_axis];
    }

    /// Whether its name allows the input to be a size.
    bool maySize(Symbol symbol) const
    {
        const GuessSubject::Input* input = m_plan.inputOf(symbol);
        if (!input)
            return m_plan.facts.symbols[symbol].kind > KernelFacts::Meaning::Kind::LocalSize;
        return input->fixed ? *input->fixed >= 32 && !namesGroupSize(input->name)
                            : input->scalar.bytes > 1 &&
                                  (sizeRoleOf(input->name) != SizeRole::None || !integerNamed(input->name));
    }

    bool isSize(const Polynomial& value) const
    {
        return value.hasAny([this](Symbol symbol) { return maySize(symbol); });
    }

    bool dividesByNoSize(const Polynomial& value) const
    {
        return std::ranges::all_of(value.terms(), [this](const auto& term) {
            return std::ranges::none_of(term.first,
                                        [this](const auto& one) { return one.second < 0 && maySize(one.first); });
        });
    }

    bool isSmall(const Polynomial& groups) const
    {
        return !isSize(groups) && m_plan.valueOf(groups * localSize()) < 32;
    }

    std::optional<Polynomial> groupsWithin(const KernelFacts::Limit& limit) const
    {
        const Polynomial value = m_plan.resolved(limit.value);
        Polynomial size = nominal(m_plan.resolved(limit.count));
        if (isSize(size))
            size = size.termsWhere([this](const Polynomial& term) { return isSize(term); });
        const Polynomial pitch = value.factorOf(m_group);
        const bool isOwnSize = size.hasAny(
            [this](Symbol symbol) { return m_plan.facts.symbols[symbol].kind < KernelFacts::Meaning::Kind::Input; });
        if (!m_plan.isPlain(size) || !m_plan.isPlain(pitch) || pitch.terms().size() != 1 || isOwnSize ||
            size.constant().value_or(1) < 1 || (limit.isOfEquality && size != 1))
            return std::nullopt;
        for (int other = 0; other < m_plan.launchAxes; ++other) { // in `y * width + x < n`, only y is bounded
            const Polynomial otherPitch = value.factorOf(KernelFacts::groupId(other));
            if (other != m_axis && otherPitch != 0 &&
                (isSize(otherPitch) == isSize(pitch) ? other > m_axis : isSize(otherPitch)))
                return std::nullopt;
        }
        return size.over(pitch);
    }

    double strengthOf(const KernelFacts::Limit& limit) const
    {
        const bool isNamed =
            limit.count.hasAny([&](Symbol one) { return sizeRoleOf(m_plan.nameOf(one)) != SizeRole::None; });
        const bool hasOtherAxis = limit.value.hasAny(
            [&](Symbol one) { return m_plan.facts.is(one, KernelFacts::Meaning::Kind::GroupId) && one != m_group; });
        return (isNamed ? 1.5 : isSize(limit.count) ? 1 : 0.3) * (hasOtherAxis ? 0.2 : 1);
    }

    /// How far the index moves from one group to the next.
    std::optional<Polynomial> pitchIn(const IndexTerms& index) const
    {
        for (const IndexTerms::Term& term : index.terms) {
            if (term.value.has(m_group) && term.count)
                return term.stride * term.value.factorOf(m_group);
        }
        return std::nullopt;
    }

    /// Whether its ids choose rows.
    bool isOuter() const
    {
        bool isOuter = false;
        forEachIndex(m_plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
            isOuter |= isSize(pitchIn(index).value_or(0));
        });
        return isOuter;
    }

    /// The elements or rows that one group takes.
    Polynomial coveredByGroup() const
    {
        std::optional<Polynomial> least;
        forEachIndex(m_plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
            auto pitch = pitchIn(index);
            if (!pitch || pitch->terms().size() != 1)
                return;
            const bool isOfItems = pitch->has(KernelFacts::localSize(m_axis)) || !m_plan.facts.usesGroups();
            Polynomial row = 0;
            for (const IndexTerms::Term& term : index.terms) {
                if (term.axis != m_axis && isSize(term.count.value_or(0)) &&
                    m_plan.valueOf(term.span()) <= m_plan.valueOf(*pitch))
                    row = term.span();
            }
            if (row != 0)
                pitch = pitch->over(row);
            if (!pitch || isSize(*pitch) || (row == 0 && isOfItems) || m_plan.valueOf(*pitch * 16) < 16 ||
                (row == 0 && !m_plan.facts.asks(KernelModel::Op::LocalId, m_axis)))
                pitch = isOfItems ? localSize() : 1;
            if (!least || m_plan.valueOf(*pitch) < m_plan.valueOf(*least) || (*least == 1 && m_plan.facts.usesGroups()))
                least = pitch == Polynomial(1) && least && m_plan.facts.usesGroups() ? least : pitch;
        });
        return least.value_or(m_plan.facts.asks(KernelModel::Op::GlobalId, m_axis) ? localSize() : 1);
    }

    /// An input with the name of a size, which no index or loop uses.
    std::optional<Symbol> spareInput() const
    {
        std::set<Symbol> used;
        forEachIndex(m_plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
            for (const IndexTerms::Term& term : index.terms)
                used.merge((term.stride + term.span() * 2).symbols());
        });
        const bool isRows = isOuter() && m_axis < 2;
        for (const SizeRole wanted :
             {isRows ? SizeRole::Height : role(), SizeRole::Count, SizeRole::Height, SizeRole::Width}) {
            for (const Symbol input : m_plan.inputSymbols()) {
                if (m_plan.isOpen(input) && !used.contains(input) && !m_plan.inputOf(input)->isReal() &&
                    sizeRoleOf(m_plan.nameOf(input)) == wanted && maySize(input))
                    return input;
            }
        }
        return std::nullopt;
    }

    void adopt(const Polynomial& groups, const char* reason)
    {
        if (!m_plan.derive(m_groups, groups))
            return;
        for (const auto& [product, factor] : groups.terms()) {
            for (const auto& [symbol, power] : product) {
                const bool isTooSmall = m_plan.isOpen(symbol) && !isSize(groups) && m_plan.values[symbol] < 16;
                if (power > 0 && (maySize(symbol) || isTooSmall))
                    m_plan.addRoot(symbol, role());
            }
        }
        m_plan.axes[m_axis].isDeclared = true;
        m_plan.axes[m_axis].note = {reason};
    }

    GuessPlan& m_plan;
    int m_axis;
    Symbol m_group;
    Symbol m_groups;
};

} // namespace

void findLaunchSizes(GuessPlan& plan)
{
    // Until they are told apart, all inputs that multiply ids or end loops count as large.
    const std::map<Symbol, double> usual = plan.values;
    for (const Symbol input : plan.inputSymbols()) {
        if (plan.isOpen(input) && !plan.inputOf(input)->isReal() &&
            (sizeRoleOf(plan.nameOf(input)) != SizeRole::None || !integerNamed(plan.nameOf(input))))
            plan.values[input] = 256;
    }
    std::vector<AxisSizer> sizers;
    for (int axis = 0; axis < plan.launchAxes; ++axis) {
        const bool tellsGroupsApart =
            plan.facts.asks(KernelModel::Op::GlobalId, axis) || plan.facts.asks(KernelModel::Op::GroupId, axis);
        if (plan.choices.contains(choiceOfOneGroup) || (!tellsGroupsApart && !plan.subject.model.steps.empty())) {
            plan.derive(KernelFacts::groupCount(axis), 1);
            plan.axes[axis].note = tellsGroupsApart ? triedNote : GuessNote{"more would only repeat the same work"};
        }
        sizers.emplace_back(plan, axis);
    }
    for (const auto evidence : {&AxisSizer::followTests, &AxisSizer::followStrides, &AxisSizer::followOtherIndices,
                                &AxisSizer::followNames, &AxisSizer::makeUp}) {
        for (AxisSizer& sizer : sizers) {
            if (!sizer.isDone())
                (sizer.*evidence)();
        }
    }
    for (const Symbol input : plan.inputSymbols())
        plan.values[input] = plan.roots.contains(input) ? plan.values[input] : usual.at(input);
}

} // namespace kp
