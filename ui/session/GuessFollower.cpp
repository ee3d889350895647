#include "ui/session/GuessFollower.h"

#include <QScopedValueRollback>

namespace kp {

std::optional<AllowedChange> GuessFollower::allowedFor(const Document& pad, Scheduler::Work work, Cause cause,
                                                       std::uint64_t edits, bool hasResult)
{
    const bool hasLastFrameFollowed =
        cause == Cause::Frame && std::exchange(m_editsOfLastFrame, edits) == edits && hasResult;
    if (hasLastFrameFollowed || pad.isOnDisk())
        return std::nullopt;
    if (pad.isUntouchedGuess())
        return AllowedChange::GuessAnew;
    const bool mayBeHalfTyped = work == Scheduler::Work::Build && cause != Cause::User && pad.isModified();
    return mayBeHalfTyped ? AllowedChange::AddLaunch : AllowedChange::Tidy;
}

GuessFollower::Worked GuessFollower::followAndWork(Runner& runner, Task task, std::optional<AllowedChange> allowed,
                                                   const PadWork& work, const JobControl& control)
{
    Outcome built;
    if (allowed || !work)
        built = runner.build(task, control);
    if (allowed && built.status == Status::Ok)
        recordFailure(built, [&] { task.pad.text = followProgram(task.pad.text, *built.program, *allowed); });
    if (!work || built.status != Status::Ok)
        return {built, task.pad.text};
    if (built.program && built.program->kernels.empty()) {
        recordFailure(built, [&] {
            throw InputError("there is no kernel to run; a kernel starts with 'kernel void'", {built.files.value(0)});
        });
        return {built, task.pad.text};
    }
    Outcome worked;
    recordFailure(worked, [&] { worked = work(runner, task, control); });
    if (built.program)
        worked.program = built.program;
    return {worked, task.pad.text};
}

void GuessFollower::apply(Document& pad, const QString& sentText, const Worked& worked)
{
    if (pad.isOnDisk() || worked.padText == sentText || pad.bytes() != sentText.toUtf8())
        return;
    const QScopedValueRollback applying(m_isApplying, true);
    const auto& program = worked.outcome.program;
    if (!pad.isModified() && program &&
        worked.padText == followProgram(worked.padText, *program, AllowedChange::GuessAnew))
        pad.setGuess(worked.padText);
    else
        pad.replaceText(worked.padText);
}

} // namespace kp
