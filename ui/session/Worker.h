#pragma once

#include "core/client/JobThread.h"
#include "core/client/Runner.h"

namespace kp {

/// The window's engines, and the one thread that may use them.
struct Worker {
    enum Job { ProbeJob, BuildJob, RunJob, ToolJob, WarmUpJob, MeasureJob, IdleJob };

    Runner runner;
    JobThread jobs; // last, so that it ends before what its jobs use
};

} // namespace kp
