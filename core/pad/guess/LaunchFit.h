#pragma once

#include "core/pad/guess/IndexBound.h"

#include <functional>

namespace kp {

/// How many elements of a buffer a launch reaches; nothing if that is not known.
using Reach = std::function<std::optional<std::int64_t>(const TrialLaunch&)>;

/// For a kernel whose work-items each compute a block of a square of `side` by `side` elements: the 2D launch that
/// reaches the square's last element and no further. Of several, the one whose groups are most like those of `start`.
std::optional<TrialLaunch> launchThatFills(const Reach& reach, const TrialLaunch& start, std::int64_t side,
                                           bool isLocalSizeFixed);

} // namespace kp
