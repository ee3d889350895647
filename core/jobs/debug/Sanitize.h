#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Runs the pad under Oclgrind, with the limits of the task's own device in `runner`. `isQuick` runs only the first and
/// the last work-group of each launch, and no checks. Findings are kept when the run is stopped or fails.
Outcome sanitize(Runner& runner, Task task, RunOptions options, bool isQuick, const Waiting& waiting);

} // namespace kp
