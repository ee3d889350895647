#include "core/data/Statistics.h"

#include "core/data/Scan.h"

#include <cmath>
#include <cstring>

namespace kp {
namespace {

/// Two passes over a block in the cache: a sum of squares in one pass loses the deviation of large values. It is
/// right only if the mean comes out finite.
KP_WIDE_VECTORS Statistics ofFiniteBlock(const double* values, std::size_t count)
{
    double low = INFINITY;
    double high = -INFINITY;
    double mean = 0;
    std::uint64_t zeros = 0;
    constexpr double scale = 1.0 / scanBlock; // exact, and keeps the sum of the largest doubles finite
#pragma omp simd simdlen(8) reduction(min : low) reduction(max : high) reduction(+ : mean, zeros)
    for (std::size_t index = 0; index < count; ++index) {
        low = values[index] < low ? values[index] : low;
        high = values[index] > high ? values[index] : high;
        mean += values[index] * scale;
        zeros += values[index] == 0 ? 1 : 0;
    }
    mean = low == high && std::isfinite(mean) ? low : mean / (static_cast<double>(count) * scale);
    double squares = 0;
#pragma omp simd simdlen(16) reduction(+ : squares)
    for (std::size_t index = 0; index < count; ++index)
        squares += (values[index] - mean) * (values[index] - mean);
    return {count, 0, 0, zeros, low, high, mean, squares};
}

Statistics ofBlock(std::span<double> values)
{
    Statistics block = ofFiniteBlock(values.data(), values.size());
    if (std::isfinite(block.mean))
        return block;
    const auto nans =
        static_cast<std::uint64_t>(std::ranges::count_if(values, [](double value) { return std::isnan(value); }));
    const std::size_t others =
        std::ranges::remove_if(values, [](double value) { return !std::isfinite(value); }).size();
    block = ofFiniteBlock(values.data(), values.size() - others);
    block.nans = nans;
    block.infinities = others - nans;
    return block;
}

} // namespace

double Statistics::deviation() const
{
    return finite ? std::sqrt(squaredDeviations / static_cast<double>(finite)) : 0;
}

void Statistics::merge(const Statistics& other)
{
    nans += other.nans;
    infinities += other.infinities;
    zeros += other.zeros;
    if (other.finite == 0)
        return;
    min = finite ? std::min(min, other.min) : other.min;
    max = finite ? std::max(max, other.max) : other.max;
    const double share = static_cast<double>(other.finite) / static_cast<double>(finite + other.finite);
    const double step = other.mean - mean;
    squaredDeviations += other.squaredDeviations + (finite ? step * step * static_cast<double>(finite) * share : 0);
    mean += step * share;
    finite += other.finite;
}

std::vector<Statistics> statistics(const Array& array, const std::stop_token& stop)
{
    const std::size_t leaves = array.type().leaves.size();
    const auto ofPart = [&](std::uint64_t start, std::uint64_t end) {
        std::vector<Statistics> perLeaf(leaves);
        std::array<double, scanBlock> block{};
        forBlocks(start, end, stop, [&](std::uint64_t first, std::size_t count) {
            for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
                loadDoubles(array, leaf, first, {block.data(), count});
                perLeaf[leaf].merge(ofBlock({block.data(), count}));
            }
        });
        return perLeaf;
    };
    std::vector<Statistics> whole(leaves);
    for (const std::vector<Statistics>& part : inParallel(array.count(), scanGrain, ofPart)) {
        for (std::size_t leaf = 0; leaf < leaves; ++leaf)
            whole[leaf].merge(part[leaf]);
    }
    return whole;
}

Statistics merged(const std::vector<Statistics>& parts)
{
    Statistics whole;
    for (const Statistics& part : parts)
        whole.merge(part);
    return whole;
}

} // namespace kp
