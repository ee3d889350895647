#pragma once

#include "core/data/Array.h"

#include <stop_token>

namespace kp {

/// A number passes if it is within `atol + rtol * abs(want)` or within `ulp` steps of the type.
struct Tolerance {
    double atol = 0;
    double rtol = 0;
    /// Left out: 4 for floats, and 0 for integers and normalised channels.
    std::optional<std::uint64_t> ulp;
};

struct Mismatch {
    std::uint64_t index = 0;
    std::uint32_t leaf = 0;
    Number got;
    Number expected;
};

struct Comparison {
    std::uint64_t mismatches = 0; ///< in elements
    std::optional<Mismatch> first;
    /// The largest difference among the mismatches, or among all elements if there is no mismatch.
    std::optional<Mismatch> worst;
    double worstError = 0;
};

/// Both arrays have the same layout and count. NaN and infinities match only themselves.
Comparison compare(const Array& got, const Array& expected, const Tolerance& tolerance);

/// The same test, for one number of each. Where their types are not the same, only the values count.
bool differs(const Array& got, const Array& expected, std::uint64_t index, std::size_t leaf,
             const Tolerance& tolerance);

/// Lets only equal values pass.
constexpr Tolerance exactly{0, 0, 0};

/// How far two arrays with as many elements and leaves are apart.
struct Distance {
    std::uint64_t elements = 0; ///< that differ beyond the tolerance
    double largestError = 0;    ///< among finite values, as is the next
    double psnrDb = 0; ///< against 1, or for integers of up to 16 bits their largest value, or else the reference's
};

Distance distance(const Array& array, const Array& reference, const Tolerance& tolerance,
                  const std::stop_token& stop = {});

} // namespace kp
