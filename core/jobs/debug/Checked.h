#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Runs the pad with its accesses checked, as deeply as `mode` says. A quick run evaluates none of the pad's own
/// checks. The message of a clean outcome says what was looked for.
Outcome runChecked(Runner& runner, const Task& task, RunOptions options, const CheckedRun& mode,
                   const JobControl& control);

/// For a machine without any device: Oclgrind's simulator, from KERNELPAD_OCLGRIND or where its package puts it, which
/// registers no driver. Nothing if it is not there.
std::optional<DriverSetup> unregisteredSimulator();

} // namespace kp
