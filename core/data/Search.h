#pragma once

#include "core/data/Comparison.h"

#include <functional>

namespace kp {

/// One number of an array.
struct Spot {
    std::uint64_t index = 0;
    std::size_t leaf = 0;

    auto operator<=>(const Spot&) const = default;
};

/// Gives the first match among `count` elements from `first` on, which are at most a `scanBlock`.
using Finder = std::function<std::optional<Spot>(std::uint64_t first, std::size_t count)>;

/// Takes a number, which is first rounded to each leaf's type, "nan", "inf", "-inf", or a float's bits as "0x...".
/// Throws InputError for any other text.
Finder valueFinder(const Array& array, const QString& text);
Finder nonFiniteFinder(const Array& array);
Finder differenceFinder(const Array& array, const Array& other, const Tolerance& tolerance);
/// Finds the elements that a presence mask leaves out.
Finder absenceFinder(const Array& presence);

/// The first match in the elements from `start` on, going round at the end.
std::optional<Spot> findFrom(const Finder& finder, std::uint64_t start, std::uint64_t count,
                             const std::stop_token& stop = {});

} // namespace kp
