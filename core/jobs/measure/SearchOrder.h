#pragma once

#include "core/jobs/measure/TimeModel.h"

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <set>

namespace kp {

/// Says which variants to try next, by their indices, in which the last axis counts fastest. The order spreads over
/// the whole space. In a large one, the times so far then guide it. In the end it reaches each variant once.
class SearchOrder {
public:
    /// `allows` is asked about each variant once at most, and only when its turn has come.
    SearchOrder(std::vector<std::uint64_t> axisSizes, std::function<bool(std::uint64_t)> allows, unsigned seed = 0);

    /// Up to that many; none once all are reached. `mayGoOn` can cut a long hunt for allowed ones short.
    std::vector<std::uint64_t> next(std::size_t count, const std::function<bool()>& mayGoOn);
    /// Infinity for one that has failed.
    void tell(std::uint64_t index, double timeNs) { m_times.emplace(timeNs, index); }

private:
    TimeModel::Point pointOf(std::uint64_t index) const;
    void take(std::uint64_t index, std::vector<std::uint64_t>& chosen);
    void fitModel();
    std::set<std::uint64_t> candidates();
    void addPromising(std::vector<std::uint64_t>& chosen, std::size_t count, const std::function<bool()>& mayGoOn);

    std::vector<std::uint64_t> m_axisSizes;
    std::function<bool(std::uint64_t)> m_allows;
    std::uint64_t m_size = 1;
    std::uint64_t m_stride = 1;
    std::uint64_t m_start = 0;
    std::uint64_t m_position = 0;
    std::set<std::uint64_t> m_reached;
    std::multimap<double, std::uint64_t> m_times;
    TimeModel m_model;
    std::mt19937_64 m_random;
};

} // namespace kp
