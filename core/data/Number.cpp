#include "core/data/Number.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace kp {

std::optional<Number> Number::parse(QStringView text)
{
    constexpr char16_t typographicMinus = u'\u2212';
    QVarLengthArray<char, 64> ascii;
    for (const QChar letter : text)
        ascii.append(letter == typographicMinus ? '-' : letter.toLatin1());
    const char* first = ascii.data();
    const char* last = first + ascii.size();
    if (ascii.size() > 1 && first[0] == '+' && first[1] != '-')
        ++first;
    const auto whole = [&](std::from_chars_result result) { return result.ec == std::errc() && result.ptr == last; };

    std::int64_t signedValue = 0;
    std::uint64_t unsignedValue = 0;
    double real = 0;
    if (whole(std::from_chars(first, last, signedValue)))
        return signedValue == 0 && *first == '-' ? Number(-0.0) : Number(signedValue);
    if (whole(std::from_chars(first, last, unsignedValue)))
        return unsignedValue;
    if (whole(std::from_chars(first, last, real)))
        return real;
    if (text.startsWith(u"0x", Qt::CaseInsensitive) && whole(std::from_chars(first + 2, last, unsignedValue, 16)))
        return unsignedValue;
    return std::nullopt;
}

std::optional<WideInteger> Number::toInteger() const
{
    if (m_kind == Kind::Unsigned)
        return m_bits;
    if (!isReal())
        return static_cast<std::int64_t>(m_bits);
    const double real = toDouble();
    if (!std::isfinite(real) || real != std::trunc(real))
        return std::nullopt;
    return static_cast<WideInteger>(std::clamp(real, -0x1p100, 0x1p100));
}

bool Number::operator==(const Number& other) const
{
    return isReal() && other.isReal() ? toDouble() == other.toDouble() : toInteger() == other.toInteger();
}

QString toText(const Number& number)
{
    if (number.kind() == Number::Kind::Unsigned)
        return QString::number(number.bits());
    if (!number.isReal())
        return QString::number(static_cast<std::int64_t>(number.bits()));
    if (std::isnan(number.toDouble()))
        return "nan";
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size() - 1, number.toDouble());
    return text.data();
}

} // namespace kp
