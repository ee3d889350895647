#pragma once

#include "core/data/ElementType.h"

#include <array>

namespace kp {

/// A size in elements, fastest axis first. Axes that are not in use are 1.
struct Extent {
    std::array<std::uint64_t, 3> axes{0, 1, 1};
    int dimensions = 1;

    Extent() = default;
    explicit Extent(std::uint64_t width) : axes{width, 1, 1} {}
    Extent(std::uint64_t width, std::uint64_t height) : axes{width, height, 1}, dimensions(2) {}
    Extent(std::uint64_t width, std::uint64_t height, std::uint64_t depth) : axes{width, height, depth}, dimensions(3)
    {
    }
    /// From one to three axes.
    static Extent of(const std::vector<std::uint64_t>& axes);

    std::uint64_t width() const { return axes[0]; }
    std::uint64_t height() const { return axes[1]; }
    std::uint64_t depth() const { return axes[2]; }
    /// The product, which stops at the largest integer rather than wrap.
    std::uint64_t count() const { return bytes(1); }
    std::uint64_t bytes(std::uint64_t elementBytes) const;

    /// The x, y and z of the element with that index.
    std::array<std::uint64_t, 3> coordinatesOf(std::uint64_t index) const
    {
        return {index % width(), index / width() % height(), index / width() / height()};
    }

    bool operator==(const Extent&) const = default;
};

/// "1920×1080".
QString toText(const Extent& extent);

/// Typed elements in the device's layout. Copies share the bytes, so only an array's maker writes to it.
class Array {
public:
    Array() = default;
    /// All zero. Large arrays take memory only as they are written.
    Array(TypePtr type, Extent extent);
    /// Over bytes that the pointer keeps alive.
    Array(TypePtr type, Extent extent, std::shared_ptr<std::byte> bytes);
    /// To be overwritten entirely. Reuses the memory of a freed array of the same size, which saves its page faults.
    static Array recycled(TypePtr type, Extent extent);

    bool isNull() const { return !m_type; }
    const ElementType& type() const { return *m_type; }
    const TypePtr& typePtr() const { return m_type; }
    const Extent& extent() const { return m_extent; }
    std::uint64_t count() const { return m_count; }
    std::uint64_t sizeBytes() const { return m_type ? m_count * m_type->sizeBytes : 0; }

    const std::byte* data() const { return m_bytes.get(); }
    std::byte* data() { return m_bytes.get(); }
    const std::byte* element(std::uint64_t index) const { return data() + index * m_type->sizeBytes; }
    std::byte* element(std::uint64_t index) { return data() + index * m_type->sizeBytes; }

    Number at(std::uint64_t index, std::size_t leaf = 0) const
    {
        return m_type->leaves[leaf].scalar.load(element(index) + m_type->leaves[leaf].offset);
    }
    void set(std::uint64_t index, std::size_t leaf, const Number& value)
    {
        m_type->leaves[leaf].scalar.store(element(index) + m_type->leaves[leaf].offset, value);
    }
    /// For data from files: also throws InputError for a finite number that would become infinite.
    void setWithinRange(std::uint64_t index, std::size_t leaf, const Number& value);
    /// "3", or "(1, 0.5)" for an element of several numbers.
    QString elementText(std::uint64_t index) const;

    /// Part of the same bytes, read as another type or size. It must lie within them.
    Array view(TypePtr type, Extent extent, std::uint64_t offsetBytes = 0) const;
    /// A copy with bytes of its own.
    Array clone() const;

private:
    TypePtr m_type;
    Extent m_extent;
    std::uint64_t m_count = 0;
    std::shared_ptr<std::byte> m_bytes;
};

/// The same numbers in another type with as many leaves. Throws InputError for one that does not fit.
Array converted(const Array& from, const TypePtr& type);

} // namespace kp
