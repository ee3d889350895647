#include "core/jobs/capture/ArgumentValues.h"

#include "core/pad/Assignment.h"

namespace kp {
namespace {

Value readValue(const std::byte* bytes, const ElementType& type)
{
    if (type.shape == ElementType::Shape::Scalar) {
        const Scalar scalar = type.leaves.front().scalar;
        const Number number = scalar.load(bytes);
        if (!number.isReal() || number.toDouble() == 0)
            return Value::ofNumber(number);
        return Value::ofNumber(Number::parse(scalar.text(number)).value_or(number).toDouble()); // 0.1f as 0.1
    }
    const bool hasFields = type.shape == ElementType::Shape::Struct || type.shape == ElementType::Shape::Union;
    Value whole = hasFields ? Value::emptyTable() : Value::ofList({});
    for (const Member& member : type.members) {
        if (hasFields)
            whole.insert(member.name, readValue(bytes + member.offset, *member.type));
        else
            whole.items.push_back(readValue(bytes + member.offset, *member.type));
    }
    return whole;
}

bool hasUnion(const ElementType& type)
{
    return type.shape == ElementType::Shape::Union ||
           std::ranges::any_of(type.members, [](const Member& member) { return hasUnion(*member.type); });
}

/// A NaN does not count as such, since a pad's `nan` has no sign or payload.
bool comesBack(const Value& value, const ElementType& type, const std::byte* bytes)
{
    std::vector<std::byte> stored(type.sizeBytes);
    try {
        storeValue(value, type, stored.data());
    } catch (const InputError&) {
        return false;
    }
    return std::ranges::all_of(type.leaves, [&](const Leaf& leaf) {
        const std::uint64_t bits = leaf.scalar.loadBits(bytes + leaf.offset);
        const bool isNan = std::isnan(leaf.scalar.load(bytes + leaf.offset).toDouble());
        return !isNan && leaf.scalar.loadBits(stored.data() + leaf.offset) == bits;
    });
}

} // namespace

Value valueWithBytes(const QByteArray& bytes, const TypePtr& type)
{
    const auto* data = reinterpret_cast<const std::byte*>(bytes.constData());
    if (type && type->sizeBytes == std::size_t(bytes.size()) && !type->leaves.empty() && !hasUnion(*type)) {
        if (Value value = readValue(data, *type); comesBack(value, *type, data))
            return value;
    }
    Value raw = Value::emptyTable();
    raw.insert("raw", Value::ofText(bytes.toHex()));
    return raw;
}

} // namespace kp
