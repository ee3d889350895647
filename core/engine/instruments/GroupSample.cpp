#include "core/engine/instruments/GroupSample.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kp {

std::vector<std::uint64_t> GroupSample::draw(std::uint64_t count)
{
    const auto at = [this](std::uint64_t place) -> std::uint64_t& {
        return m_swapped.try_emplace(place, place).first->second;
    };
    std::vector<std::uint64_t> groups;
    for (; groups.size() < count && !isWhole(); ++m_drawn) {
        const std::uint64_t left = m_groups - m_drawn;
        const std::uint64_t place = m_drawn == 0 ? 0 : m_drawn == 1 ? m_groups - 1 : m_drawn + m_random() % left;
        std::swap(at(place), at(m_drawn));
        groups.push_back(at(m_drawn));
    }
    std::ranges::sort(groups);
    return groups;
}

void GroupSample::note(std::uint64_t group, double work)
{
    if (isEdge(group)) {
        m_edgeWork += work;
    } else {
        m_noted += 1;
        m_work += work;
        m_squares += work * work;
    }
}

double GroupSample::weight() const
{
    return m_noted > 0 ? static_cast<double>(m_groups - 2) / m_noted : 0;
}

double GroupSample::error() const
{
    if (m_noted < 2 || m_work == 0)
        return 0;
    const double variance = std::max(m_squares - m_work * m_work / m_noted, 0.0) / (m_noted - 1);
    return weight() * std::sqrt(m_noted * variance * (1 - 1 / weight())) / work();
}

} // namespace kp
