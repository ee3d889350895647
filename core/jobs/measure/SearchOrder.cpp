#include "core/jobs/measure/SearchOrder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace kp {
namespace {

/// Up to this many are tried in their own order.
constexpr std::uint64_t smallSpace = 16;
constexpr std::uint64_t largeSpace = 200;
constexpr std::size_t fewestToLearnFrom = 24;
/// The model's cost grows with the cube of this.
constexpr std::size_t mostToLearnFrom = 400;

} // namespace

SearchOrder::SearchOrder(std::vector<std::uint64_t> axisSizes, std::function<bool(std::uint64_t)> allows, unsigned seed)
    : m_axisSizes(std::move(axisSizes)), m_allows(std::move(allows)), m_random(seed)
{
    for (const std::uint64_t size : m_axisSizes)
        m_size *= size;
    if (m_size > smallSpace)
        m_stride = static_cast<std::uint64_t>(static_cast<double>(m_size) * 0.618);
    while (std::gcd(m_stride, m_size) != 1)
        ++m_stride;
    m_start = m_size > largeSpace ? m_random() % m_size : 0;
}

TimeModel::Point SearchOrder::pointOf(std::uint64_t index) const
{
    TimeModel::Point point(m_axisSizes.size());
    for (std::size_t axis = point.size(); axis-- > 0; index /= m_axisSizes[axis])
        point[axis] = static_cast<double>(index % m_axisSizes[axis]) /
                      static_cast<double>(std::max<std::uint64_t>(m_axisSizes[axis] - 1, 1));
    return point;
}

void SearchOrder::take(std::uint64_t index, std::vector<std::uint64_t>& chosen)
{
    if (m_reached.insert(index).second && m_allows(index))
        chosen.push_back(index);
}

/// A score is the share of the best speed, negated. So slow variants are all alike, and the model is about the quick.
void SearchOrder::fitModel()
{
    std::vector<TimeModel::Point> points;
    std::vector<double> scores;
    for (const auto& [timeNs, index] : m_times) {
        points.push_back(pointOf(index));
        scores.push_back(-std::max(m_times.begin()->first, 1.0) / std::max(timeNs, 1.0));
    }
    const double mean = std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
    for (double& score : scores)
        score -= mean;
    m_model.fit(points, scores);
}

/// Those that differ from one of the leaders on a few axes, and some from anywhere.
std::set<std::uint64_t> SearchOrder::candidates()
{
    constexpr int leaders = 8;
    std::set<std::uint64_t> found;
    for (int draw = 0; draw < 4000; ++draw) {
        std::uint64_t index =
            draw % 4 == 0 ? m_random() % m_size : std::next(m_times.begin(), draw / 4 % leaders)->second;
        for (int change = 0; change < draw % 4; ++change) {
            const std::size_t axis = m_random() % m_axisSizes.size();
            const std::uint64_t step = std::reduce(m_axisSizes.begin() + static_cast<std::ptrdiff_t>(axis) + 1,
                                                   m_axisSizes.end(), std::uint64_t{1}, std::multiplies());
            index += (m_random() % m_axisSizes[axis] - index / step % m_axisSizes[axis]) * step;
        }
        if (!m_reached.contains(index))
            found.insert(index);
    }
    return found;
}

/// Each is the one that could be best, by a hope that goes from cautious to bold in turn.
void SearchOrder::addPromising(std::vector<std::uint64_t>& chosen, std::size_t count,
                               const std::function<bool()>& mayGoOn)
{
    constexpr std::array hopes{0.5, 2.0, 1.0, 3.5};
    fitModel();
    std::vector<std::pair<std::uint64_t, TimeModel::Prediction>> open;
    for (const std::uint64_t index : candidates())
        open.emplace_back(index, m_model.predict(pointOf(index)));
    while (chosen.size() < count && !open.empty() && mayGoOn()) {
        const double hope = hopes[chosen.size() % hopes.size()];
        const auto best = std::ranges::min_element(
            open, {}, [hope](const auto& entry) { return entry.second.mean - hope * entry.second.deviation; });
        take(best->first, chosen);
        open.erase(best);
    }
}

std::vector<std::uint64_t> SearchOrder::next(std::size_t count, const std::function<bool()>& mayGoOn)
{
    std::vector<std::uint64_t> chosen;
    if (m_size > largeSpace && m_times.size() >= fewestToLearnFrom && m_times.size() < mostToLearnFrom &&
        std::isfinite(m_times.begin()->first))
        addPromising(chosen, count, mayGoOn);
    for (; m_position < m_size && chosen.size() < count && mayGoOn(); ++m_position)
        take(static_cast<std::uint64_t>((static_cast<unsigned __int128>(m_position) * m_stride + m_start) % m_size),
             chosen);
    return chosen;
}

} // namespace kp
