#include "core/protocol/CheckTable.h"

#include "core/data/Phrase.h"

namespace kp {

int CheckTable::addObject(const CheckedObject& object)
{
    constexpr std::ptrdiff_t mostObjects = 1 << 11;
    objects.resize(std::max<std::size_t>(objects.size(), unknownObject + 1));
    const std::ptrdiff_t index =
        std::find(objects.begin() + unknownObject + 1, objects.end(), object) - objects.begin();
    if (index == mostObjects)
        throw InputError(phrase("a checked run can tell only %1 arrays and buffers apart", mostObjects));
    if (index == std::ssize(objects))
        objects.push_back(object);
    return static_cast<int>(index);
}

Fault Fault::of(std::uint32_t key, std::span<const std::uint32_t, 8> payload)
{
    const auto number = [&](int at) {
        return static_cast<std::int64_t>(std::uint64_t{payload[at + 1]} << 32 | payload[at]);
    };
    Fault fault{.kind = static_cast<Kind>(key >> 11 & 0xf),
                .site = key >> 15,
                .object = key & 0x7ff,
                .count = 1,
                .first = number(0),
                .second = number(2)};
    for (std::size_t axis = 0; axis < fault.other.size(); ++axis)
        fault.other[axis] = static_cast<std::int32_t>(payload[4 + axis]);
    return fault;
}

} // namespace kp
