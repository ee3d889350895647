#include "core/pad/guess/IndexTerms.h"
#include "core/pad/guess/PlanSteps.h"

#include <cmath>

namespace kp {
namespace {

using GroupShape = std::array<double, 3>;

class GroupSizer {
public:
    explicit GroupSizer(GuessPlan& plan)
        : m_plan(plan), m_most(static_cast<double>(std::clamp<std::uint64_t>(
                            plan.subject.kernel.workGroupSize > 0 ? plan.subject.kernel.workGroupSize : 256, 1, 1024)))
    {
        for (int memory = 0; memory < std::ssize(plan.facts.accesses); ++memory) {
            for (const KernelFacts::Access& access : plan.facts.accessesOf(memory)) {
                const bool isLocal = plan.subject.model.memories[memory].space == KernelModel::Memory::Space::Local;
                (isLocal ? m_localIndices : m_globalIndices).push_back(access.offset);
                m_globalIndices.insert(m_globalIndices.end(), access.coordinates.begin(), access.coordinates.end());
                for (const KernelFacts::Limit& limit : access.limits)
                    m_globalIndices.push_back(limit.value);
            }
        }
    }

    void choose()
    {
        m_plan.localNote = {"a size that suits most devices"};
        for (int axis = 0; axis < m_plan.launchAxes; ++axis) {
            if (const auto pitch = sizeByPitch(axis)) {
                m_fixed[axis] = *pitch;
                m_plan.localNote = {"the kernel's indices give each group this many elements"};
                m_plan.isGroupFromCode = true;
            } else if (isUnused(axis)) {
                m_fixed[axis] = 1;
            } else {
                m_plan.freeGroupAxes.push_back(axis);
            }
        }
        const auto free = static_cast<double>(m_plan.freeGroupAxes.size());
        const double usual = free <= 1 ? 64 : free == 2 ? 16 : 4;
        for (const double other : {usual / 2, usual * 2, usual * 4, usual / 4, usual * 8, usual / 8}) {
            if (free > 0 && std::pow(other, free) <= m_most && std::pow(other, free) >= 4)
                m_plan.otherGroupSizes.push_back(other);
        }
        if (m_plan.choices.contains(choiceOfGroupSize)) {
            m_plan.localNote = triedNote;
            return set(withinLimits(evenly(m_plan.choices[choiceOfGroupSize])));
        }
        set(withinLimits(byArrays(evenly(sizeByMacro().value_or(usual)))));
    }

private:
    /// In `16 * group + item`, there are 16 items; or 4, if the same index has `+ 4 * j`.
    std::optional<Polynomial> sizeByPitch(int axis) const
    {
        const Symbol item = KernelFacts::localId(axis);
        for (const Polynomial& given : m_globalIndices) {
            if (given.hasAny([this](Symbol one) { return m_plan.facts.is(one, KernelFacts::Meaning::Kind::Loaded); }))
                continue;
            const Polynomial index = m_plan.resolved(given);
            auto size = index.factorOf(KernelFacts::groupId(axis)).over(index.factorOf(item));
            if (!size || !m_plan.isPlain(*size) || size->terms().size() != 1 ||
                size->has(KernelFacts::localSize(axis)) || size->hasAny([&](Symbol one) {
                    return m_plan.inputOf(one) ? !m_plan.inputOf(one)->fixed : m_plan.hasRoot(Polynomial::of(one));
                }))
                continue;
            for (const Symbol other : index.symbols()) {
                const auto step =
                    m_plan.facts.varies(other) ? index.factorOf(other).over(index.factorOf(item)) : std::nullopt;
                if (step && step->has(KernelFacts::localSize(axis)) && other != KernelFacts::groupId(axis))
                    size = 0; // it goes through its part in steps of any size
                else if (step && m_plan.isPlain(*step) && m_plan.valueOf(*step) > 1 &&
                         m_plan.valueOf(*step) < m_plan.valueOf(*size))
                    size = step;
            }
            if (m_plan.valueOf(*size) >= 2 && m_plan.valueOf(*size) <= 1024)
                return size;
        }
        return std::nullopt;
    }

    /// Work-items along such an axis would share local memory by mistake, or do the same work.
    bool isUnused(int axis) const
    {
        const KernelFacts& facts = m_plan.facts;
        if (facts.asks(KernelModel::Op::LocalId, axis))
            return !m_localIndices.empty() && !isInLocalIndex(axis) && m_plan.launchAxes > 1 &&
                   std::ranges::any_of(std::array{0, 1, 2}, [this](int other) { return isInLocalIndex(other); });
        return !facts.asks(KernelModel::Op::GlobalId, axis) ||
               (!m_localIndices.empty() && !isInLocalIndex(axis) && m_plan.launchAxes > 1);
    }

    bool isInLocalIndex(int axis) const
    {
        return std::ranges::any_of(m_localIndices, [&](const Polynomial& index) {
            return m_plan.facts.sourcesOf(index).contains(KernelFacts::localId(axis));
        });
    }

    std::optional<double> sizeByMacro() const
    {
        for (const KernelModel::Macro& macro : m_plan.subject.model.macros) {
            if (namesGroupSize(macro.name) && std::pow(macro.value, m_plan.freeGroupAxes.size()) <= m_most &&
                macro.value >= 1)
                return macro.value;
        }
        return std::nullopt;
    }

    GroupShape evenly(double size) const
    {
        GroupShape shape{1, 1, 1};
        for (const int axis : m_plan.freeGroupAxes)
            shape[axis] = size;
        return shape;
    }

    void set(const GroupShape& shape)
    {
        for (const int axis : m_plan.freeGroupAxes)
            m_plan.values[KernelFacts::localSize(axis)] = shape[axis];
        for (const auto& [axis, size] : m_fixed)
            m_plan.values[KernelFacts::localSize(axis)] = std::max(m_plan.valueOf(size), 1.0);
    }

    double itemsWith(const GroupShape& shape)
    {
        set(shape);
        double items = 1;
        for (int axis = 0; axis < m_plan.launchAxes; ++axis)
            items *= m_plan.values[KernelFacts::localSize(axis)];
        return items;
    }

    GroupShape withinLimits(GroupShape shape)
    {
        while (itemsWith(shape) > m_most && *std::ranges::max_element(shape) > 1)
            *std::max_element(shape.rbegin(), shape.rend()) /= 2;
        return shape;
    }

    /// In `tile[16 * y + x]`, a 17th item along x would take the place of another.
    bool overlapsRows(const GroupShape& shape) const
    {
        return std::ranges::any_of(m_localIndices, [&](const Polynomial& index) {
            for (const int axis : m_plan.freeGroupAxes) {
                for (int other = 0; other < m_plan.launchAxes; ++other) {
                    const auto row =
                        index.factorOf(KernelFacts::localId(other)).over(index.factorOf(KernelFacts::localId(axis)));
                    if (row && row->constant() > 1 && row->constant() < shape[axis])
                        return true;
                }
            }
            return false;
        });
    }

    std::size_t faultsWith(const GroupShape& shape)
    {
        set(shape);
        return m_plan.rehearse().arrayFaults.size() + (overlapsRows(shape) ? 1 : 0);
    }

    /// The largest group that fits the kernel's arrays, unless any would.
    GroupShape byArrays(const GroupShape& usual)
    {
        const std::vector<int>& axes = m_plan.freeGroupAxes;
        const double largest = axes.size() == 1 ? 2048 : axes.size() == 2 ? 128 : 32;
        if (axes.empty() || m_localIndices.empty())
            return usual;
        std::size_t fewest = faultsWith(usual);
        const double smallest = axes.size() == 1 ? 4 : 2;
        for (double size = smallest; size < usual[axes[0]] && fewest > 0; size *= 2)
            fewest = std::min(fewest, faultsWith(evenly(size)));
        if (faultsWith(evenly(largest)) <= fewest)
            return usual;
        double size = largest / 2;
        while (size > smallest && faultsWith(evenly(size)) > fewest)
            size /= 2;
        GroupShape shape = evenly(size);
        for (const int axis : axes.size() > 1 ? axes : std::vector<int>()) {
            for (GroupShape wider = shape; wider[axis] *= 2, wider[axis] <= 256 && faultsWith(wider) <= fewest;)
                shape = wider;
        }
        m_plan.localNote = {"the largest that fits the kernel's local arrays"};
        m_plan.isGroupFromCode = true;
        return shape;
    }

    GuessPlan& m_plan;
    double m_most;
    std::vector<Polynomial> m_localIndices;
    std::vector<Polynomial> m_globalIndices;
    std::map<int, Polynomial> m_fixed; // by axis
};

} // namespace

void chooseGroupSize(GuessPlan& plan)
{
    const auto& required = plan.subject.kernel.requiredSize;
    for (int axis = 0; axis < plan.launchAxes && required[0] != 0; ++axis)
        plan.values[KernelFacts::localSize(axis)] = static_cast<double>(required[axis]);
    if (plan.facts.usesGroups() && required[0] == 0)
        GroupSizer(plan).choose();
}

} // namespace kp
