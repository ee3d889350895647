#pragma once

#include "core/jobs/profile/LaunchCosts.h"
#include "core/pad/Pad.h"

namespace kp {

/// Those that promise a good part of a launch's cost, the costliest first.
std::vector<Hint> hintsFor(const std::vector<LaunchCosts>& launches, const Pad& pad);

} // namespace kp
