#pragma once

#include "core/client/JobThread.h"
#include "core/protocol/Status.h"

#include <chrono>

namespace kp {

/// Who asked for a build or a run. Only what the user asked for may bring a pane to the front.
enum class Cause { User, Edit, Frame, Tool };

/// Decides what follows an edit, and what becomes of the work in hand when more is asked for. It has no timers, threads
/// or widgets: the Workbench tells it what has happened, and does what it says.
class Scheduler {
public:
    using Clock = std::chrono::steady_clock;

    enum class Work { Build, Run, Tool };
    enum class FollowUp { Build, Run, NextFrame };

    /// What to do with jobs that have begun, before the new one is submitted.
    struct Plan {
        JobThread::Running build = JobThread::Running::Drop;
        std::optional<JobThread::Running> run; ///< nothing leaves it alone
        bool stopsTool = false;
        /// The new run waits behind one that may be endless, so ask again after `patience`.
        bool watchesForHang = false;
    };

    static constexpr std::chrono::milliseconds typingPause{600};
    /// A run that has taken longer is ended for a new one. A shorter one is waited for, as a fresh engine costs more.
    static constexpr std::chrono::milliseconds patience{2000};

    /// While it is on, each edit runs the pad again, from the first Run on.
    void setLive(bool isLive) { m_isLive = isLive; }
    bool isLive() const { return m_isLive; }
    /// While it is on, edits start nothing, since the next frame takes them up.
    void setAnimating(bool isAnimating) { m_isAnimating = isAnimating; }
    bool isAnimating() const { return m_isAnimating; }
    /// Whether the user has run this pad, and nothing has spoken against running it again since.
    bool mayRunUnasked() const { return m_mayRunUnasked; }

    /// What the form changes is complete at once; what is typed is not.
    std::chrono::milliseconds delayAfterEdit(bool isTyped) const;
    FollowUp afterEdits(bool isToolBusy) const;
    /// `edits` tells the versions of the text apart.
    Plan plan(Work work, Cause cause, std::uint64_t edits, bool isRunBusy, Clock::time_point now);
    void noteAnswer(Status status, Clock::time_point now);
    /// After Stop, or for another pad.
    void holdBack() { m_mayRunUnasked = false; }

private:
    bool m_isLive = false;
    bool m_isAnimating = false;
    bool m_mayRunUnasked = false;
    std::uint64_t m_editsOfLastBuild = 0;
    Clock::time_point m_lastProgress;
};

} // namespace kp
