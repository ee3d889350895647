#pragma once

#include "core/data/ElementType.h"

namespace kp {

/// Where a pointer leads.
struct Pointee {
    QString name; ///< of the buffer or the variable; empty if that is not known
    std::int64_t element = 0;
    std::uint64_t byte = 0; ///< within that element
    QString text;           ///< "&a[5]"
};

/// A recorded value, or a part of one. Some of its bytes may never have been set.
class TracedValue {
public:
    struct Storage {
        std::vector<std::byte> bytes;
        std::vector<bool> isSet;
        std::map<std::size_t, Pointee> pointees; ///< by the offset of the pointer
    };

    TracedValue(TypePtr type, std::shared_ptr<const Storage> storage, std::size_t offset = 0)
        : m_type(std::move(type)), m_storage(std::move(storage)), m_offset(offset)
    {
    }

    const ElementType& type() const { return *m_type; }
    std::size_t offset() const { return m_offset; }
    /// One of its type's members.
    TracedValue part(const Member& member) const { return {member.type, m_storage, m_offset + member.offset}; }

    /// Whether all of its numbers are.
    bool isSet() const;
    /// Of a scalar that is set.
    Number number() const { return m_type->leaves.front().scalar.load(m_storage->bytes.data() + m_offset); }
    /// Null unless it is a pointer that is set.
    const Pointee* pointee() const;
    bool hasBitsOf(const TracedValue& other) const;
    /// "(1, 0.5)", "{a = 1, b = ?}". Parts are left out once it is longer than that.
    QString text(qsizetype length = 60) const;

private:
    TypePtr m_type;
    std::shared_ptr<const Storage> m_storage;
    std::size_t m_offset;
};

inline bool isPointer(const ElementType& type)
{
    return type.shape == ElementType::Shape::Scalar && type.name.endsWith('*');
}

} // namespace kp
