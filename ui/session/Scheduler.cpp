#include "ui/session/Scheduler.h"

namespace kp {

std::chrono::milliseconds Scheduler::delayAfterEdit(bool isTyped) const
{
    const bool followsAtOnce = m_isAnimating || (m_isLive && m_mayRunUnasked);
    return followsAtOnce && !isTyped ? std::chrono::milliseconds(0) : typingPause;
}

Scheduler::FollowUp Scheduler::afterEdits(bool isToolBusy) const
{
    if (m_isAnimating)
        return FollowUp::NextFrame;
    return m_isLive && m_mayRunUnasked && !isToolBusy ? FollowUp::Run : FollowUp::Build;
}

Scheduler::Plan Scheduler::plan(Work work, Cause cause, std::uint64_t edits, bool isRunBusy, Clock::time_point now)
{
    using Running = JobThread::Running;
    // A build of the present text is worth waiting for.
    Plan plan{.build = edits == m_editsOfLastBuild ? Running::Drop : Running::StopIfSlow,
              .stopsTool = work != Work::Build};
    switch (work) {
    case Work::Build:
        m_editsOfLastBuild = edits;
        break;
    case Work::Tool:
        plan.run = Running::Stop;
        break;
    case Work::Run:
        const bool isStuck = isRunBusy && now - m_lastProgress >= patience;
        plan.run = isStuck ? Running::Stop : Running::Deliver;
        if (!isRunBusy || isStuck)
            m_lastProgress = now;
        else
            plan.watchesForHang = cause != Cause::Frame;
        m_mayRunUnasked |= cause != Cause::Frame;
        break;
    }
    return plan;
}

void Scheduler::noteAnswer(Status status, Clock::time_point now)
{
    m_lastProgress = now;
    if (status == Status::Crashed || status == Status::Stopped || status == Status::NoDevice)
        holdBack();
}

} // namespace kp
