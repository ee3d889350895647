#include "core/protocol/RunResult.h"

#include "core/data/Phrase.h"

namespace kp {

QString workItemText(const WorkItem& item)
{
    return item[1] == 0 && item[2] == 0 ? toText(item[0]) : '(' + coordinatesText(item, item[2] == 0 ? 2 : 3) + ')';
}

QString coordinatesText(const WorkItem& coordinates, int dimensions)
{
    QStringList numbers;
    for (int axis = 0; axis < dimensions; ++axis)
        numbers.append(toText(coordinates[axis]));
    return numbers.join(", ");
}

QString kindName(Finding::Kind kind)
{
    constexpr std::array names{"out_of_bounds",   "invalid_access",   "data_race",  "barrier_divergence",
                               "uninitialized",   "division_by_zero", "misaligned", "image_misuse",
                               "signed_overflow", "bad_conversion"};
    return names.at(static_cast<std::size_t>(kind));
}

const MemoryResult* RunResult::mainOutput() const
{
    const auto written = std::find_if(memories.rbegin(), memories.rend(), std::mem_fn(&MemoryResult::isWritten));
    if (written != memories.rend())
        return &*written;
    return memories.empty() ? nullptr : &memories.front();
}

QString commandName(CommandKind command)
{
    constexpr std::array names{"kernel", "write", "fill", "copy", "read"};
    return names.at(static_cast<std::size_t>(command));
}

} // namespace kp
