#pragma once

#include "core/client/JobThread.h"
#include "core/client/Runner.h"

namespace kp {

/// The window's engines, and the one thread that may use them.
struct Worker {
    enum Job { ProbeJob, BuildJob, RunJob, ToolJob, FetchJob, GuessJob, WarmUpJob, MeasureJob, IdleJob };

    /// For a job, so that what it announces reaches `onActivity`.
    JobControl controlFor(const std::stop_token& stop)
    {
        return {.stop = stop,
                .onActivity = [this](const QString& text) { jobs.post([this, text] { onActivity(text); }); }};
    }
    void endIdleWork() { jobs.discard(IdleJob, JobThread::Running::Stop); }

    std::function<void(const QString&)> onActivity; ///< called on the window's thread
    Runner runner;
    JobThread jobs; // last, so that it ends before what its jobs use
};

} // namespace kp
