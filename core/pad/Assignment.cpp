#include "core/pad/Assignment.h"

#include <cstring>

namespace kp {
namespace {

void spreadInto(std::vector<Assignment>& all, const Value& value, const ElementType& type, std::size_t offset, int lane)
{
    const auto assignLeaf = [&](Leaf leaf, const Value& item) {
        leaf.offset += offset;
        leaf.lane = type.shape == ElementType::Shape::Scalar ? lane : leaf.lane;
        all.push_back({leaf, &item});
    };
    const auto assignMember = [&](const Member& member, const Value& item) {
        const bool isLane = type.shape == ElementType::Shape::Vector || type.shape == ElementType::Shape::Array;
        spreadInto(all, item, *member.type, offset + member.offset,
                   isLane ? static_cast<int>(&member - type.members.data()) : 0);
    };
    const bool isFlat =
        std::ranges::none_of(value.items, [](const Value& item) { return item.isList() || item.isTable(); });

    if (value.isTable()) {
        for (qsizetype index = 0; index < value.keys.size(); ++index) {
            const QString& key = value.keys[index];
            const Member* member = type.member(key);
            if (!member)
                throw InputError(phrase("%1 has no field '%2'%3", type.name, key, suggestion(key, type.memberNames())),
                                 value.items[index].place);
            assignMember(*member, value.items[index]);
        }
    } else if (!value.isList()) {
        for (const Leaf& leaf : type.leaves)
            assignLeaf(leaf, value);
    } else if (isFlat && value.items.size() == type.leaves.size()) {
        for (std::size_t index = 0; index < value.items.size(); ++index)
            assignLeaf(type.leaves[index], value.items[index]);
    } else if (value.items.size() == type.members.size() && type.shape != ElementType::Shape::Union &&
               !type.members.empty()) {
        for (std::size_t index = 0; index < value.items.size(); ++index)
            assignMember(type.members[index], value.items[index]);
    } else {
        throw InputError(phrase("%1 takes %2, but the list has %3", type.name,
                                counted(std::max<std::size_t>(type.members.size(), 1), "value"), value.items.size()),
                         value.place);
    }
}

} // namespace

std::vector<Assignment> spread(const Value& value, const ElementType& type)
{
    std::vector<Assignment> all;
    spreadInto(all, value, type, 0, 0);
    return all;
}

void storeValue(const Value& value, const ElementType& type, std::byte* element)
{
    std::memset(element, 0, type.sizeBytes);
    for (const auto& [leaf, item] : spread(value, type))
        leaf.scalar.store(element + leaf.offset, item->toNumber());
}

} // namespace kp
