#pragma once

#include "core/data/Array.h"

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

/// The same test, for one number of each.
bool agree(Scalar scalar, const std::byte* got, const std::byte* expected, const Tolerance& tolerance);

} // namespace kp
