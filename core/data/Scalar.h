#pragma once

#include "core/data/Number.h"

#include <cstddef>

namespace kp {

/// How one number is stored. Packed pixels keep several in the same bytes, each with its own bits.
struct Scalar {
    enum class Encoding : std::uint8_t { Signed, Unsigned, Float, Unorm, Snorm };

    Encoding encoding = Encoding::Float;
    std::uint8_t bytes = 4;
    std::uint8_t packedBits = 0; ///< 0: all of the bytes
    std::uint8_t shift = 0;

    /// "uint", "half".
    static std::optional<Scalar> named(const QString& name);
    QString name() const;

    int bits() const { return packedBits ? packedBits : bytes * 8; }
    bool isInteger() const { return encoding == Encoding::Signed || encoding == Encoding::Unsigned; }
    bool isNormalized() const { return encoding == Encoding::Unorm || encoding == Encoding::Snorm; }
    /// The stored integer that means 1.0 in a normalised channel.
    double normalizedOne() const;
    /// Whether this is a float type in which that finite number would become infinite.
    bool overflowsAt(double number) const;

    /// The stored bits, moved down to bit 0.
    std::uint64_t loadBits(const std::byte* from) const;
    /// Normalised channels give floats from 0 (or -1) to 1.
    Number load(const std::byte* from) const;
    /// Rounds floats. Throws InputError for what an integer or a normalised channel cannot hold.
    void store(std::byte* to, const Number& value) const;
    /// The shortest text that is stored as the same bits.
    QString text(const Number& value) const;

    bool operator==(const Scalar&) const = default;
};

namespace scalars {
constexpr Scalar int8{Scalar::Encoding::Signed, 1};
constexpr Scalar uint8{Scalar::Encoding::Unsigned, 1};
constexpr Scalar int16{Scalar::Encoding::Signed, 2};
constexpr Scalar uint16{Scalar::Encoding::Unsigned, 2};
constexpr Scalar int32{Scalar::Encoding::Signed, 4};
constexpr Scalar uint32{Scalar::Encoding::Unsigned, 4};
constexpr Scalar int64{Scalar::Encoding::Signed, 8};
constexpr Scalar uint64{Scalar::Encoding::Unsigned, 8};
constexpr Scalar float16{Scalar::Encoding::Float, 2};
constexpr Scalar float32{Scalar::Encoding::Float, 4};
constexpr Scalar float64{Scalar::Encoding::Float, 8};
constexpr Scalar unorm8{Scalar::Encoding::Unorm, 1};
constexpr Scalar unorm16{Scalar::Encoding::Unorm, 2};
} // namespace scalars

} // namespace kp
