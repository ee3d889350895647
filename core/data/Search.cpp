#include "core/data/Search.h"

#include "core/data/InputError.h"
#include "core/data/Phrase.h"
#include "core/data/Scan.h"

#include <cmath>
#include <cstring>

namespace kp {
namespace {

/// `matches(spot, value)` sees each number as a double.
template <class Matches>
Finder finderOf(const Array& array, Matches matches)
{
    return [array, matches](std::uint64_t first, std::size_t count) {
        std::optional<Spot> found;
        std::array<double, scanBlock> block{};
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf) {
            loadDoubles(array, leaf, first, {block.data(), count});
            for (std::size_t index = 0; index < count; ++index) {
                if (matches(Spot{first + index, leaf}, block[index])) {
                    found = Spot{first + index, leaf};
                    count = index; // a later leaf counts only in an earlier element
                }
            }
        }
        return found;
    };
}

/// The value that the scalar would hold; nothing if it cannot.
std::optional<Number> asStored(Scalar scalar, const Number& number, bool isBits)
{
    std::uint64_t bits = number.bits();
    try {
        if (!isBits || scalar.packedBits)
            scalar.store(reinterpret_cast<std::byte*>(&bits), number);
        else if (scalar.bytes < 8 && bits >> scalar.bits())
            return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return scalar.load(reinterpret_cast<const std::byte*>(&bits));
}

} // namespace

Finder valueFinder(const Array& array, const QString& text)
{
    const std::optional<Number> number = Number::parse(text.trimmed());
    if (!number)
        throw InputError(phrase("'%1' is not a number, nan or inf", text));
    std::vector<std::optional<Number>> wanted;
    for (const Leaf& leaf : array.type().leaves)
        wanted.push_back(
            asStored(leaf.scalar, *number, !number->isReal() && text.trimmed().startsWith("0x", Qt::CaseInsensitive)));
    return finderOf(array, [array, wanted](Spot spot, double value) {
        const std::optional<Number>& own = wanted[spot.leaf];
        if (own && std::isnan(value))
            return std::isnan(own->toDouble());
        return own && value == own->toDouble() &&
               array.at(spot.index, spot.leaf) == *own; // 64-bit integers are finer than doubles
    });
}

Finder nonFiniteFinder(const Array& array)
{
    return finderOf(array, [](Spot, double value) { return !std::isfinite(value); });
}

Finder differenceFinder(const Array& array, const Array& other, const Tolerance& tolerance)
{
    const Finder byValue =
        finderOf(array, [=](Spot spot, double) { return differs(array, other, spot.index, spot.leaf, tolerance); });
    return [=, isAlike = array.type().hasLayoutOf(other.type())](std::uint64_t first, std::size_t count) {
        const bool isSame =
            isAlike && std::memcmp(array.element(first), other.element(first), count * array.type().sizeBytes) == 0;
        return isSame ? std::nullopt : byValue(first, count);
    };
}

Finder absenceFinder(const Array& presence)
{
    return finderOf(presence, [](Spot, double value) { return value == 0; });
}

std::optional<Spot> findFrom(const Finder& finder, std::uint64_t start, std::uint64_t count,
                             const std::stop_token& stop)
{
    for (auto [first, end] : {std::pair{start, count}, {0, std::min(start, count)}}) {
        for (; first < end && !stop.stop_requested(); first += scanBlock) {
            if (const auto found = finder(first, std::min<std::size_t>(scanBlock, end - first)))
                return found;
        }
    }
    return std::nullopt;
}

} // namespace kp
