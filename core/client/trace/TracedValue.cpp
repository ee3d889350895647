#include "core/client/trace/TracedValue.h"

#include <algorithm>

namespace kp {

bool TracedValue::isSet() const
{
    return std::ranges::all_of(m_type->leaves, [this](const Leaf& leaf) {
        const auto first = m_storage->isSet.begin() + static_cast<std::ptrdiff_t>(m_offset + leaf.offset);
        return std::find(first, first + leaf.scalar.bytes, false) == first + leaf.scalar.bytes;
    });
}

const Pointee* TracedValue::pointee() const
{
    const auto found = m_storage->pointees.find(m_offset);
    return isPointer(*m_type) && found != m_storage->pointees.end() ? &found->second : nullptr;
}

bool TracedValue::hasBitsOf(const TracedValue& other) const
{
    return std::ranges::all_of(m_type->leaves, [&](const Leaf& leaf) {
        const std::size_t own = m_offset + leaf.offset;
        const std::size_t theirs = other.m_offset + leaf.offset;
        return m_storage->isSet[own] == other.m_storage->isSet[theirs] &&
               leaf.scalar.loadBits(&m_storage->bytes[own]) == leaf.scalar.loadBits(&other.m_storage->bytes[theirs]);
    });
}

QString TracedValue::text(qsizetype length) const
{
    using Shape = ElementType::Shape;
    if (const Pointee* target = pointee())
        return target->text;
    if (m_type->shape == Shape::Scalar) {
        if (!isSet())
            return "?";
        const auto named = std::ranges::find(m_type->enumerators, number(), &std::pair<QString, Number>::second);
        return named != m_type->enumerators.end() ? named->first : m_type->leaves.front().scalar.text(number());
    }
    const bool hasNames = m_type->shape == Shape::Struct || m_type->shape == Shape::Union;
    QString parts;
    for (const Member& member : m_type->members) {
        parts += parts.isEmpty() ? "" : ", ";
        if (parts.size() > length) {
            parts += u'…';
            break;
        }
        parts += (hasNames ? member.name + " = " : QString()) + part(member).text(length - parts.size());
    }
    return m_type->shape == Shape::Vector ? '(' + parts + ')' : '{' + parts + '}';
}

} // namespace kp
