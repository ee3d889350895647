#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kp {

// How a GPU serves one request. Global memory comes in sectors, and local memory has banks of words.

constexpr std::int64_t sectorBytes = 32;
constexpr std::int64_t bankCount = 32;
constexpr std::int64_t bankBytes = 4;

/// What one lane touches.
struct ByteRange {
    std::int64_t offset = 0;
    std::int64_t bytes = 0;

    auto operator<=>(const ByteRange&) const = default;
};

struct SectorUse {
    std::int64_t sectors = 0;
    std::int64_t ideal = 0; ///< what the same distinct bytes would need side by side
};

SectorUse sectorUseOf(std::vector<ByteRange> ranges);

/// How many lanes the banks serve at once, if each asks for a value of that size.
std::int64_t lanesPerPhase(std::int64_t paddedBytes);
/// The most distinct words that one bank must give at once, as a mean over the phases with an active lane: 1 without a
/// conflict. An inactive lane has a negative offset.
double bankWaysOf(std::span<const std::int64_t> offsets, std::int64_t paddedBytes);

} // namespace kp
