#include "core/data/Array.h"

#include "core/data/InputError.h"

#include <cstdlib>
#include <cstring>
#include <deque>
#include <limits>
#include <mutex>
#include <sys/mman.h>

namespace kp {
namespace {

std::byte* allocateZeros(std::uint64_t sizeBytes)
{
    // calloc leaves fresh pages untouched, unlike new and fill.
    void* memory = std::calloc(std::max<std::uint64_t>(sizeBytes, 1), 1);
    if (!memory)
        throw InputError(phrase("there is not enough memory for %1", bytesText(sizeBytes)));
    // Most of the time for filling a large array goes into the faults of small pages.
    constexpr std::uint64_t largePageBytes = 2 << 20;
    const std::uint64_t skipped = largePageBytes - reinterpret_cast<std::uintptr_t>(memory) % largePageBytes;
    if (sizeBytes >= 2 * largePageBytes)
        madvise(static_cast<std::byte*>(memory) + skipped, sizeBytes - skipped, MADV_HUGEPAGE);
    return static_cast<std::byte*>(memory);
}

/// The newest few freed blocks. Results are made on the client's thread and freed on the window's.
class BlockPool {
public:
    static BlockPool& instance()
    {
        static auto* pool = new BlockPool; // outlives every array, static ones too
        return *pool;
    }

    std::byte* take(std::uint64_t sizeBytes)
    {
        const std::lock_guard lock(m_mutex);
        const auto found = std::ranges::find(m_blocks, sizeBytes, &Block::sizeBytes);
        if (found == m_blocks.end())
            return allocateZeros(sizeBytes);
        std::byte* bytes = found->bytes;
        m_blocks.erase(found);
        m_heldBytes -= sizeBytes;
        return bytes;
    }

    void giveBack(std::byte* bytes, std::uint64_t sizeBytes)
    {
        const std::lock_guard lock(m_mutex);
        m_blocks.push_back({bytes, sizeBytes});
        m_heldBytes += sizeBytes;
        while (m_heldBytes > maxHeldBytes || m_blocks.size() > maxBlocks) {
            std::free(m_blocks.front().bytes);
            m_heldBytes -= m_blocks.front().sizeBytes;
            m_blocks.pop_front();
        }
    }

private:
    struct Block {
        std::byte* bytes;
        std::uint64_t sizeBytes;
    };
    static constexpr std::uint64_t maxHeldBytes = 160 << 20;
    static constexpr std::size_t maxBlocks = 16;

    std::mutex m_mutex;
    std::deque<Block> m_blocks;
    std::uint64_t m_heldBytes = 0;
};

} // namespace

Extent Extent::of(const std::vector<std::uint64_t>& axes)
{
    Extent extent;
    extent.dimensions = static_cast<int>(std::min(axes.size(), extent.axes.size()));
    std::copy_n(axes.begin(), extent.dimensions, extent.axes.begin());
    return extent;
}

std::uint64_t Extent::bytes(std::uint64_t elementBytes) const
{
    std::uint64_t product = elementBytes;
    for (const std::uint64_t axis : axes) {
        if (__builtin_mul_overflow(product, axis, &product))
            product = std::numeric_limits<std::uint64_t>::max();
    }
    return product;
}

QString toText(const Extent& extent)
{
    QStringList axes;
    for (int axis = 0; axis < extent.dimensions; ++axis)
        axes.append(toText(extent.axes[axis]));
    return axes.join("×");
}

Array::Array(TypePtr type, Extent extent) : Array(std::move(type), extent, nullptr)
{
    m_bytes = {allocateZeros(extent.bytes(m_type->sizeBytes)), [](std::byte* bytes) { std::free(bytes); }};
}

Array::Array(TypePtr type, Extent extent, std::shared_ptr<std::byte> bytes)
    : m_type(std::move(type)), m_extent(extent), m_count(extent.count()), m_bytes(std::move(bytes))
{
}

Array Array::recycled(TypePtr type, Extent extent)
{
    const std::uint64_t size = extent.bytes(type->sizeBytes);
    return {std::move(type), extent, {BlockPool::instance().take(size), [size](std::byte* bytes) {
                                          BlockPool::instance().giveBack(bytes, size);
                                      }}};
}

void Array::setWithinRange(std::uint64_t index, std::size_t leaf, const Number& value)
{
    const Scalar& scalar = m_type->leaves[leaf].scalar;
    if (scalar.overflowsAt(value.toDouble()))
        throw InputError(phrase("%1 does not fit in %2, where it would become infinite", value, scalar.name()));
    set(index, leaf, value);
}

QString Array::elementText(std::uint64_t index) const
{
    constexpr std::size_t mostShown = 16;
    QStringList numbers;
    for (std::size_t leaf = 0; leaf < std::min(m_type->leaves.size(), mostShown); ++leaf)
        numbers.append(m_type->leaves[leaf].scalar.text(at(index, leaf)));
    if (m_type->leaves.size() > mostShown)
        numbers.append("…");
    return numbers.size() == 1 ? numbers.front() : '(' + numbers.join(", ") + ')';
}

Array Array::view(TypePtr type, Extent extent, std::uint64_t offsetBytes) const
{
    return {std::move(type), extent, {m_bytes, m_bytes.get() + offsetBytes}};
}

Array Array::clone() const
{
    Array copy(m_type, m_extent);
    std::memcpy(copy.data(), data(), sizeBytes());
    return copy;
}

Array converted(const Array& from, const TypePtr& type)
{
    if (from.type().hasLayoutOf(*type))
        return from.view(type, from.extent());
    Array to(type, from.extent());
    std::uint64_t index = 0;
    try {
        for (; index < from.count(); ++index) {
            for (std::size_t leaf = 0; leaf < type->leaves.size(); ++leaf)
                to.set(index, leaf, from.at(index, leaf));
        }
    } catch (const InputError& error) {
        throw InputError(phrase("element %1: %2", index, error.message()));
    }
    return to;
}

} // namespace kp
