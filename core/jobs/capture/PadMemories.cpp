#include "core/jobs/capture/PadMemories.h"

#include "core/data/ImageFormat.h"
#include "core/pad/Signature.h"

namespace kp {
namespace {

std::uint64_t startOf(const PadMemory& memory)
{
    return memory.recorded->offsetBytes;
}

std::uint64_t endOf(const PadMemory& memory)
{
    return startOf(memory) + memory.count * memory.type->sizeBytes;
}

/// Zeros stand where none of them was recorded.
QByteArray joinedBytes(const std::vector<PadMemory*>& parts, QByteArrayView RecordedMemory::*which, std::uint64_t start,
                       std::uint64_t end)
{
    if (std::ranges::any_of(parts, [&](const PadMemory* part) { return (part->recorded->*which).isNull(); }))
        return {};
    for (const PadMemory* part : parts) {
        if (const QByteArrayView bytes = part->recorded->*which; std::uint64_t(bytes.size()) == end - start)
            return QByteArray::fromRawData(bytes.data(), bytes.size());
    }
    QByteArray joined(static_cast<qsizetype>(end - start), '\0');
    for (const PadMemory* part : parts)
        std::ranges::copy(part->recorded->*which, joined.data() + (startOf(*part) - start));
    return joined;
}

/// Makes one of the overlapping parts, or else `spare`, the owner of all their contents. False if it is not `spare`.
bool joinParts(const std::vector<PadMemory*>& parts, std::uint64_t end, PadMemory& spare,
               const std::function<QString()>& newName)
{
    const std::uint64_t start = startOf(*parts.front());
    const auto canOwn = [&](const PadMemory* part) {
        // A check passes over padding, which is data to the others.
        return parts.size() == 1 || (startOf(*part) == start && endOf(*part) == end && part->type->isDense() &&
                                     std::ranges::all_of(parts, [&](const PadMemory* other) {
                                         return (startOf(*other) - start) % part->type->sizeBytes == 0;
                                     }));
    };
    const auto found = std::ranges::find_if(parts, canOwn);
    if (found == parts.end())
        spare = {newName(), nullptr, ElementType::of(scalars::uint8), end - start};
    PadMemory& owner = found == parts.end() ? spare : **found;
    owner.before = joinedBytes(parts, &RecordedMemory::before, start, end);
    owner.after = joinedBytes(parts, &RecordedMemory::after, start, end);
    for (PadMemory* part : parts) {
        if (part != &owner) {
            part->parent = owner.name;
            part->offset = (startOf(*part) - start) / owner.type->sizeBytes;
        }
    }
    return found == parts.end();
}

} // namespace

QString PadMemories::add(const QString& name, const RecordedMemory& memory, const TypePtr& pointee)
{
    const bool isImage = !memory.imageKind.isEmpty();
    for (const PadMemory& known : m_memories) {
        if (known.recorded == &memory && (isImage || !pointee || fitsPointer(*known.type, *pointee)))
            return known.name;
    }
    const TypePtr type = isImage                               ? ImageFormat::parse(memory.imageFormat).pixelType()
                         : pointee && !pointee->leaves.empty() ? pointee
                                                               : ElementType::of(scalars::uint8);
    m_memories.push_back({name, &memory, type, (memory.before.size() + type->sizeBytes - 1) / type->sizeBytes});
    return name;
}

std::vector<PadMemory> PadMemories::finish(const std::function<QString()>& newName)
{
    std::vector<PadMemory*> sorted;
    sorted.reserve(m_memories.size());
    for (PadMemory& memory : m_memories)
        sorted.push_back(&memory);
    std::ranges::stable_sort(sorted, {}, [](const PadMemory* memory) {
        return std::pair{memory->recorded->storage, startOf(*memory)};
    });
    std::vector<PadMemory> all;
    for (auto next = sorted.begin(); next != sorted.end();) {
        std::vector<PadMemory*> parts{*next};
        std::uint64_t end = endOf(**next);
        while (++next != sorted.end() && (*next)->recorded->storage == parts.front()->recorded->storage &&
               startOf(**next) < end) {
            parts.push_back(*next);
            end = std::max(end, endOf(**next));
        }
        if (PadMemory spare; joinParts(parts, end, spare, newName))
            all.push_back(spare);
    }
    all.insert(all.end(), m_memories.begin(), m_memories.end());
    return all;
}

} // namespace kp
