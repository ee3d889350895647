#include "core/data/Scalar.h"

#include "core/data/InputError.h"

#include <QFloat16>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace kp {
namespace {

static_assert(std::endian::native == std::endian::little, "data is kept in the byte order of little-endian devices");

constexpr double firstInfiniteHalf = 65520;

constexpr std::array<std::pair<const char*, Scalar>, 11> scalarNames{{
    {"char", scalars::int8},
    {"uchar", scalars::uint8},
    {"short", scalars::int16},
    {"ushort", scalars::uint16},
    {"int", scalars::int32},
    {"uint", scalars::uint32},
    {"long", scalars::int64},
    {"ulong", scalars::uint64},
    {"half", scalars::float16},
    {"float", scalars::float32},
    {"double", scalars::float64},
}};

/// Calls `use` with a zero of the unsigned type of that size, so that each copy has a size known to the compiler.
template <class Use>
auto withWord(int bytes, Use use)
{
    switch (bytes) {
    case 1:
        return use(std::uint8_t{});
    case 2:
        return use(std::uint16_t{});
    case 4:
        return use(std::uint32_t{});
    default:
        return use(std::uint64_t{});
    }
}

std::uint64_t loadWord(const std::byte* from, int bytes)
{
    return withWord(bytes, [&](auto word) -> std::uint64_t {
        std::memcpy(&word, from, sizeof word);
        return word;
    });
}

std::uint64_t lowBits(int count)
{
    return ~std::uint64_t{0} >> (64 - count);
}

std::int64_t signExtended(std::uint64_t value, int bits)
{
    return static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits);
}

double halfToDouble(std::uint64_t bits)
{
    const auto word = static_cast<std::uint16_t>(bits);
    float value = 0;
    qFloatFromFloat16(&value, reinterpret_cast<const qfloat16*>(&word), 1);
    return value;
}

/// Rounds once, to nearest even; going through float would round twice.
std::uint64_t doubleToHalf(double value)
{
    const std::uint64_t sign = std::signbit(value) ? 0x8000 : 0;
    const double size = std::abs(value);
    if (std::isnan(value))
        return 0x7e00;
    if (size >= firstInfiniteHalf)
        return sign | 0x7c00;
    const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
    return sign | (((exponent + 14) << 10) + std::lrint(std::ldexp(size, 10 - exponent)));
}

std::uint64_t integerBits(const Scalar& scalar, const Number& value)
{
    if (scalar == scalars::uint64 && value.kind() == Number::Kind::Wrapping)
        return value.bits();
    const auto integer = value.toInteger();
    if (!integer)
        throw InputError(phrase("%1 is not a whole number, which %2 needs", value, scalar.name()));
    const bool isSigned = scalar.encoding == Scalar::Encoding::Signed;
    const std::uint64_t highest = lowBits(scalar.bits() - (isSigned ? 1 : 0));
    const std::int64_t lowest = isSigned ? -static_cast<std::int64_t>(highest) - 1 : 0;
    if (*integer < lowest || *integer > highest)
        throw InputError(phrase("%1 does not fit in %2 (%3 to %4)", value, scalar.name(), lowest, highest));
    return static_cast<std::uint64_t>(*integer);
}

std::uint64_t encode(const Scalar& scalar, const Number& value)
{
    if (scalar.isInteger())
        return integerBits(scalar, value);
    const double real = value.toDouble();
    if (scalar.isNormalized()) {
        const int lowest = scalar.encoding == Scalar::Encoding::Snorm ? -1 : 0;
        if (!(real >= lowest - 1e-6 && real <= 1 + 1e-6))
            throw InputError(phrase("%1 does not fit in a normalised channel (%2 to 1)", value, lowest));
        return std::llrint(std::clamp<double>(real, lowest, 1) * scalar.normalizedOne());
    }
    if (scalar.bytes == 2)
        return doubleToHalf(real);
    return scalar.bytes == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(real))
                             : std::bit_cast<std::uint64_t>(real);
}

} // namespace

std::optional<Scalar> Scalar::named(const QString& name)
{
    for (const auto& [text, scalar] : scalarNames) {
        if (name == QLatin1String(text))
            return scalar;
    }
    return std::nullopt;
}

QString Scalar::name() const
{
    for (const auto& [text, scalar] : scalarNames) {
        if (scalar == *this)
            return text;
    }
    return phrase("%1%2", encoding == Encoding::Snorm ? "snorm" : "unorm", bits());
}

double Scalar::normalizedOne() const
{
    return static_cast<double>(lowBits(bits() - (encoding == Encoding::Snorm ? 1 : 0)));
}

bool Scalar::overflowsAt(double number) const
{
    if (encoding != Encoding::Float || bytes == 8 || !std::isfinite(number))
        return false;
    return bytes == 2 ? std::abs(number) >= firstInfiniteHalf : std::isinf(static_cast<float>(number));
}

std::uint64_t Scalar::loadBits(const std::byte* from) const
{
    return loadWord(from, bytes) >> shift & lowBits(bits());
}

Number Scalar::load(const std::byte* from) const
{
    const std::uint64_t stored = loadBits(from);
    switch (encoding) {
    case Encoding::Signed:
        return signExtended(stored, bits());
    case Encoding::Unsigned:
        return stored;
    case Encoding::Unorm:
        return static_cast<double>(stored) / normalizedOne();
    case Encoding::Snorm:
        return std::max(-1.0, static_cast<double>(signExtended(stored, bits())) / normalizedOne());
    case Encoding::Float:
        break;
    }
    if (bytes == 2)
        return halfToDouble(stored);
    return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(stored)) : std::bit_cast<double>(stored);
}

void Scalar::store(std::byte* to, const Number& value) const
{
    std::uint64_t stored = encode(*this, value);
    if (packedBits)
        stored = (loadWord(to, bytes) & ~(lowBits(packedBits) << shift)) | stored << shift;
    withWord(bytes, [&](auto word) { std::memcpy(to, &stored, sizeof word); });
}

QString Scalar::text(const Number& value) const
{
    const double real = value.toDouble();
    if (isInteger() || bytes == 8 || !std::isfinite(real))
        return toText(value);
    if (*this == scalars::float32) {
        std::array<char, 32> text{};
        std::to_chars(text.data(), text.data() + text.size() - 1, static_cast<float>(real));
        return text.data();
    }
    for (int digits = 3; digits < 10; ++digits) {
        const double rounded = QString::number(real, 'g', digits).toDouble();
        if (encode(*this, rounded) == encode(*this, real) && (real != std::trunc(real) || rounded == real))
            return toText(Number(rounded));
    }
    return toText(value);
}

} // namespace kp
