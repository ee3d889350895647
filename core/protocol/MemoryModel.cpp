#include "core/protocol/MemoryModel.h"

#include <algorithm>
#include <array>

namespace kp {
namespace {

/// A larger value, or one whose size is no power of two, is moved in several pieces, which all conflict alike.
std::int64_t wordsPerPiece(std::int64_t paddedBytes)
{
    return std::clamp<std::int64_t>((paddedBytes & -paddedBytes) / bankBytes, 1, 4);
}

} // namespace

SectorUse sectorUseOf(std::vector<ByteRange> ranges)
{
    std::ranges::sort(ranges);
    SectorUse use;
    std::int64_t distinctBytes = 0;
    std::int64_t byteEnd = 0;
    std::int64_t sectorEnd = 0;
    for (const auto& [offset, bytes] : ranges) {
        const std::int64_t end = std::max(offset + bytes, byteEnd);
        distinctBytes += end - std::max(offset, byteEnd);
        byteEnd = end;
        const std::int64_t first = std::max(offset / sectorBytes, sectorEnd);
        sectorEnd = (end + sectorBytes - 1) / sectorBytes;
        use.sectors += sectorEnd - first;
    }
    use.ideal = (distinctBytes + sectorBytes - 1) / sectorBytes;
    return use;
}

std::int64_t lanesPerPhase(std::int64_t paddedBytes)
{
    return bankCount / wordsPerPiece(paddedBytes);
}

double bankWaysOf(std::span<const std::int64_t> offsets, std::int64_t paddedBytes)
{
    const auto phaseLanes = static_cast<std::size_t>(lanesPerPhase(paddedBytes));
    double ways = 0;
    double phases = 0;
    std::vector<std::int64_t> words;
    for (std::size_t first = 0; first < offsets.size(); first += phaseLanes) {
        words.clear();
        for (const std::int64_t offset : offsets.subspan(first, std::min(phaseLanes, offsets.size() - first))) {
            for (std::int64_t word = 0; offset >= 0 && word < wordsPerPiece(paddedBytes); ++word)
                words.push_back(offset / bankBytes + word);
        }
        std::ranges::sort(words);
        words.erase(std::unique(words.begin(), words.end()), words.end());
        std::array<int, bankCount> perBank{};
        for (const std::int64_t word : words)
            ++perBank[word % bankCount];
        ways += std::ranges::max(perBank);
        phases += words.empty() ? 0 : 1;
    }
    return phases > 0 ? ways / phases : 0;
}

} // namespace kp
