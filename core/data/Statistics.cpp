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

/// For numbers of one byte, counting each value is much quicker than converting.
Statistics ofBytes(const Array& array, const Leaf& leaf, std::uint64_t first, std::size_t count)
{
    // Four tables, so that a run of one value does not wait for its own counter.
    std::array<std::array<std::uint32_t, 256>, 4> tables{};
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(array.element(first) + leaf.offset);
    const std::size_t stride = array.type().sizeBytes;
    for (std::size_t index = 0; index < count; ++index)
        ++tables[index % tables.size()][bytes[index * stride]];
    Statistics all;
    double sum = 0;
    for (std::size_t bits = 0; bits < 256; ++bits) {
        const std::uint64_t times = tables[0][bits] + tables[1][bits] + tables[2][bits] + tables[3][bits];
        const auto byte = static_cast<std::byte>(bits);
        const double value = times > 0 ? leaf.scalar.load(&byte).toDouble() : 0;
        all.merge({times, 0, 0, value == 0 ? times : 0, value, value, value, 0});
        sum += value * static_cast<double>(times);
    }
    all.mean = all.min == all.max ? all.min : sum / static_cast<double>(count);
    return all;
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
        if (const auto scalar = array.type().commonScalar();
            scalar && scalar->bytes == 1 && array.count() > scanGrain) {
            for (; start < end && !stop.stop_requested(); start += scanGrain) {
                for (std::size_t leaf = 0; leaf < leaves; ++leaf)
                    perLeaf[leaf].merge(
                        ofBytes(array, array.type().leaves[leaf], start, std::min(scanGrain, end - start)));
            }
            return perLeaf;
        }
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
