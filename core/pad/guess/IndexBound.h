#pragma once

#include "core/pad/guess/KernelSketch.h"

#include <array>
#include <optional>

namespace kp {

/// A launch that is being tried out.
struct TrialLaunch {
    std::array<std::int64_t, 3> global{1, 1, 1};
    std::array<std::int64_t, 3> local{1, 1, 1};
    QMap<QString, std::int64_t> integers; ///< the values of the integer arguments
};

/// The largest value of an index expression in the kernel, ignoring conditions; nothing if it depends on data or on
/// code that is not understood.
std::optional<std::int64_t> largestValue(const Tokens& expression, const KernelSketch& kernel,
                                         const TrialLaunch& launch);

} // namespace kp
