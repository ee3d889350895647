#pragma once

#include "core/client/Runner.h"
#include "core/jobs/export/HostProgram.h"

namespace kp {

/// Runs the pad, and writes a program that repeats the run into the folder. It changes no file that is there. A failed
/// check does not prevent it. Throws InputError.
Outcome exportRun(Runner& runner, const Task& task, RunOptions options, HostLanguage language, const QString& folder,
                  const JobControl& control);

} // namespace kp
