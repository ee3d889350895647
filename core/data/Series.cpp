#include "core/data/Series.h"

#include "core/data/Scan.h"

#include <cstring>

namespace kp {

std::size_t Interval::partOf(double value, std::size_t count) const
{
    // In halves, as the distance between two doubles may be more than a double holds.
    const double share = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0;
    return share > 0 ? std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1) : 0;
}

std::vector<std::uint64_t> histogram(const Array& array, std::size_t leaf, Interval range, std::size_t bins,
                                     const std::stop_token& stop)
{
    const auto ofPart = [&](std::uint64_t start, std::uint64_t end) {
        std::vector<std::uint64_t> counts(bins);
        std::array<double, scanBlock> block{};
        forBlocks(start, end, stop, [&](std::uint64_t first, std::size_t count) {
            loadDoubles(array, leaf, first, {block.data(), count});
            for (const double value : std::span(block.data(), count)) {
                if (value >= range.low && value <= range.high)
                    ++counts[range.partOf(value, bins)];
            }
        });
        return counts;
    };
    std::vector<std::uint64_t> total(bins);
    for (const auto& part : inParallel(array.count(), scanGrain, ofPart))
        std::ranges::transform(total, part, total.begin(), std::plus());
    return total;
}

Envelope::Envelope(Array array, std::size_t leaf, Array presence, const std::stop_token& stop)
    : m_array(std::move(array)), m_leaf(leaf), m_presence(std::move(presence)), m_blocks(m_array.count() / scanBlock)
{
    inParallel(m_blocks.size() * scanBlock, scanGrain, [&](std::uint64_t start, std::uint64_t end) {
        forBlocks(start, end, stop, [this](std::uint64_t first, std::size_t count) {
            m_blocks[first / scanBlock] = scan(first, first + count);
        });
        return true;
    });
}

Interval Envelope::scan(std::uint64_t first, std::uint64_t end) const
{
    std::array<double, scanBlock> block; // NOLINT(*-member-init): only what is loaded is read
    const std::size_t count = end - first;
    loadDoubles(m_array, m_leaf, first, {block.data(), count});
    for (std::size_t index = 0; !m_presence.isNull() && index < count; ++index)
        block[index] = isPresent(m_presence, first + index) ? block[index] : NAN;
    double low = INFINITY;
    double high = -INFINITY;
#pragma omp simd simdlen(8) reduction(min : low) reduction(max : high)
    for (std::size_t index = 0; index < count; ++index) {
        const double value = block[index] + block[index] * 0; // an infinity becomes NaN, which compares as false
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    return {low, high};
}

Interval Envelope::between(std::uint64_t first, std::uint64_t end) const
{
    Interval range;
    while (first < end) {
        const std::uint64_t next = std::min(end, (first / scanBlock + 1) * scanBlock);
        const Interval part = next - first == scanBlock ? m_blocks[first / scanBlock] : scan(first, next);
        range = {std::min(range.low, part.low), std::max(range.high, part.high)};
        first = next;
    }
    return range;
}

Array presentElements(const Array& array, const Array& presence)
{
    if (presence.isNull())
        return array;
    Array kept(array.typePtr(), Extent(array.count()));
    std::uint64_t count = 0;
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        if (isPresent(presence, index))
            std::memcpy(kept.element(count++), array.element(index), array.type().sizeBytes);
    }
    return kept.view(array.typePtr(), Extent(count));
}

} // namespace kp
