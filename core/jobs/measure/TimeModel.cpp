#include "core/jobs/measure/TimeModel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kp {

/// Any other value is a step away, since neighbours in a list need not be alike, and a far one is further.
double TimeModel::likeness(const Point& a, const Point& b) const
{
    double distance = 0;
    for (std::size_t axis = 0; axis < a.size(); ++axis)
        distance += a[axis] == b[axis] ? 0 : m_weights[axis] * (0.15 + std::abs(a[axis] - b[axis]));
    return std::exp(-distance);
}

void TimeModel::substituteForwards(std::vector<double>& values) const
{
    for (std::size_t row = 0; row < values.size(); ++row) {
        const std::vector<double>& factors = m_factor[row];
        values[row] = (values[row] - std::transform_reduce(factors.begin(), factors.end() - 1, values.begin(), 0.0)) /
                      factors.back();
    }
}

double TimeModel::solve()
{
    constexpr double noise = 0.005;
    m_factor.clear();
    double logDeterminant = 0;
    for (const Point& point : m_points) {
        std::vector<double> row(m_factor.size());
        std::transform(m_points.begin(), m_points.begin() + std::ssize(row), row.begin(),
                       [&](const Point& other) { return likeness(point, other); });
        substituteForwards(row);
        row.push_back(std::sqrt(1 + noise - std::inner_product(row.begin(), row.end(), row.begin(), 0.0)));
        logDeterminant += std::log(row.back());
        m_factor.push_back(std::move(row));
    }
    m_solved = m_scores;
    substituteForwards(m_solved);
    const auto count = static_cast<double>(m_points.size());
    m_variance = std::max(std::inner_product(m_solved.begin(), m_solved.end(), m_solved.begin(), 0.0) / count, 1e-9);
    return -count / 2 * std::log(m_variance) - logDeterminant;
}

void TimeModel::fit(std::vector<Point> points, std::vector<double> scores)
{
    m_points = std::move(points);
    m_scores = std::move(scores);
    m_weights.resize(m_points.front().size(), 0.5);
    // One step for each axis, from where the last fit has left it.
    double best = solve();
    for (double& weight : m_weights) {
        const double before = weight;
        double chosen = before;
        for (const double factor : {1.5, 1 / 1.5}) {
            weight = std::clamp(before * factor, 0.03, 5.0);
            if (const double likelihood = solve(); likelihood > best) {
                best = likelihood;
                chosen = weight;
                break;
            }
        }
        weight = chosen;
    }
    solve();
}

TimeModel::Prediction TimeModel::predict(const Point& point) const
{
    std::vector<double> likenesses(m_points.size());
    std::ranges::transform(m_points, likenesses.begin(), [&](const Point& other) { return likeness(point, other); });
    substituteForwards(likenesses);
    const double explained = std::inner_product(likenesses.begin(), likenesses.end(), likenesses.begin(), 0.0);
    return {std::inner_product(likenesses.begin(), likenesses.end(), m_solved.begin(), 0.0),
            std::sqrt(m_variance * std::max(1 - explained, 0.0))};
}

} // namespace kp
