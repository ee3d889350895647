#pragma once

#include <QString>

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>

namespace kp {

/// Wide enough for every 64-bit integer, signed or not, and for their differences.
__extension__ using WideInteger = __int128;

/// A number that keeps 64-bit integers exact.
class Number {
public:
    enum class Kind : std::uint8_t {
        Signed,
        Unsigned,
        Real,
        Wrapping, ///< from an expression: signed, but a ulong takes its 64 bits as they are
    };

    Number() = default;
    template <std::signed_integral T>
    Number(T value) : m_bits(static_cast<std::uint64_t>(static_cast<std::int64_t>(value)))
    {
    }
    template <std::unsigned_integral T>
    Number(T value) : m_kind(Kind::Unsigned), m_bits(value)
    {
    }
    Number(double value) : m_kind(Kind::Real), m_bits(std::bit_cast<std::uint64_t>(value)) {}
    Number(Kind kind, std::uint64_t bits) : m_kind(kind), m_bits(bits) {}

    /// Decimal and hexadecimal integers, floats, "nan" and "inf".
    static std::optional<Number> parse(QStringView text);

    Kind kind() const { return m_kind; }
    std::uint64_t bits() const { return m_bits; }
    bool isReal() const { return m_kind == Kind::Real; }

    double toDouble() const
    {
        if (isReal())
            return std::bit_cast<double>(m_bits);
        return m_kind == Kind::Unsigned ? static_cast<double>(m_bits)
                                        : static_cast<double>(static_cast<std::int64_t>(m_bits));
    }
    /// Nothing for a fraction, NaN or infinity.
    std::optional<WideInteger> toInteger() const;

    /// By value, whatever the kinds.
    bool operator==(const Number& other) const;

private:
    Kind m_kind = Kind::Signed;
    std::uint64_t m_bits = 0;
};

/// The shortest text that reads back as the same number.
QString toText(const Number& number);

} // namespace kp
