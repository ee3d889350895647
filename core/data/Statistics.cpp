#include "core/data/Statistics.h"

#include <cmath>
#include <cstring>

namespace kp {
namespace {

template <class T>
void loadAs(const std::byte* from, std::size_t stride, std::span<double> to, double divisor = 1)
{
    for (double& value : to) {
        T stored;
        std::memcpy(&stored, from, sizeof stored);
        value = static_cast<double>(stored);
        from += stride;
    }
    if (divisor != 1) {
        for (double& value : to)
            value /= divisor;
    }
}

/// Two passes over a block in the cache: a sum of squares in one pass loses the deviation of large values.
Statistics ofBlock(std::span<const double> values)
{
    Statistics block{.min = INFINITY, .max = -INFINITY};
    double sum = 0;
    for (const double value : values) {
        if (!std::isfinite(value)) {
            ++(std::isnan(value) ? block.nans : block.infinities);
            continue;
        }
        block.zeros += value == 0 ? 1 : 0;
        block.min = std::min(block.min, value);
        block.max = std::max(block.max, value);
        sum += value;
    }
    block.finite = values.size() - block.nans - block.infinities;
    block.mean = block.min == block.max ? block.min : sum / static_cast<double>(block.finite);
    for (const double value : values) {
        if (std::isfinite(value))
            block.squaredDeviations += (value - block.mean) * (value - block.mean);
    }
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

void loadDoubles(const Array& array, std::size_t leaf, std::uint64_t first, std::span<double> to)
{
    const Scalar scalar = array.type().leaves[leaf].scalar;
    const std::byte* from = array.element(first) + array.type().leaves[leaf].offset;
    const std::size_t stride = array.type().sizeBytes;
    if (scalar == scalars::float32)
        return loadAs<float>(from, stride, to);
    if (scalar == scalars::float64)
        return loadAs<double>(from, stride, to);
    if (scalar == scalars::int32)
        return loadAs<std::int32_t>(from, stride, to);
    if (scalar == scalars::uint32)
        return loadAs<std::uint32_t>(from, stride, to);
    if (scalar == scalars::uint8 || scalar == scalars::unorm8)
        return loadAs<std::uint8_t>(from, stride, to, scalar.isNormalized() ? 255 : 1);
    for (double& value : to) {
        value = scalar.load(from).toDouble();
        from += stride;
    }
}

std::vector<Statistics> statistics(const Array& array, const std::stop_token& stop)
{
    std::vector<Statistics> perLeaf(array.type().leaves.size());
    std::array<double, 2048> block{};
    for (std::uint64_t first = 0; first < array.count() && !stop.stop_requested(); first += block.size()) {
        const std::span values(block.data(), std::min<std::uint64_t>(block.size(), array.count() - first));
        for (std::size_t leaf = 0; leaf < perLeaf.size(); ++leaf) {
            loadDoubles(array, leaf, first, values);
            perLeaf[leaf].merge(ofBlock(values));
        }
    }
    return perLeaf;
}

Statistics merged(const std::vector<Statistics>& parts)
{
    Statistics whole;
    for (const Statistics& part : parts)
        whole.merge(part);
    return whole;
}

} // namespace kp
