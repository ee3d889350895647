#include "core/engine/Guards.h"

#include "core/data/Random.h"

#include <algorithm>
#include <cstring>

namespace kp {

Guards::Guards(const cl::CommandQueue& queue, cl::Buffer padded, std::size_t zoneBytes, std::size_t dataBytes)
    : m_padded(std::move(padded))
{
    static std::uint64_t nextSeed = 0;
    for (const std::size_t offset : {std::size_t{0}, zoneBytes + dataBytes}) {
        // Every byte is from 0x30 to 0x3f: never what a kernel likes to write, and read as floats, small numbers that
        // `x += 1` changes.
        Array words(ElementType::of(scalars::uint64), Extent(zoneBytes / 8));
        fillRandom(words, UniformRandom{0, UINT64_MAX}, ++nextSeed);
        std::for_each_n(words.data(), zoneBytes,
                        [](std::byte& byte) { byte = (byte & std::byte{0x0f}) | std::byte{0x30}; });
        m_zones.push_back({offset, words});
        write(queue, m_zones.back());
    }
}

void Guards::write(const cl::CommandQueue& queue, const Zone& zone) const
{
    queue.enqueueWriteBuffer(m_padded, CL_TRUE, zone.offset, zone.pattern.sizeBytes(), zone.pattern.data());
}

std::vector<Guards::Damage> Guards::inspect(const cl::CommandQueue& queue) const
{
    std::vector<Damage> damages;
    for (const Zone& zone : m_zones) {
        const std::size_t size = zone.pattern.sizeBytes();
        std::vector<std::byte> found(size);
        queue.enqueueReadBuffer(m_padded, CL_TRUE, zone.offset, size, found.data());
        if (std::memcmp(found.data(), zone.pattern.data(), size) == 0)
            continue;
        const auto first = std::mismatch(found.begin(), found.end(), zone.pattern.data()).first - found.begin();
        const auto last =
            found.rend() - 1 -
            std::mismatch(found.rbegin(), found.rend(), std::reverse_iterator(zone.pattern.data() + size)).first;
        const auto start = static_cast<std::int64_t>(zone.offset - size);
        damages.push_back({start + first, start + last});
        write(queue, zone);
    }
    return damages;
}

} // namespace kp
