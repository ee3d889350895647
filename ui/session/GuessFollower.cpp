#include "ui/session/GuessFollower.h"

#include "core/jobs/pads/ProgramGaps.h"

#include <QScopedValueRollback>

namespace kp {
namespace {

/// What was supplied for an untouched guess is worked out anew, since the source may define it by now.
Outcome buildFillingGaps(Runner& runner, Task& task, AllowedChange allowed, bool isAsked, const JobControl& control)
{
    Task bare = task;
    if (allowed == AllowedChange::GuessAnew)
        bare.pad.text = withoutFilledGaps(task.pad.text);
    if (bare.pad.text != task.pad.text) {
        const QString filled = fillGaps(runner, bare, {}, control.limitedTo(isAsked ? 0 : 2)).value_or(task.pad.text);
        const QMap<KeyPath, GuessNote> earlier = guessNotesIn(task.pad.text);
        if (isAsked || std::ranges::all_of(guessNotesIn(filled).keys(),
                                           [&](const KeyPath& path) { return earlier.contains(path); }))
            task.pad.text = filled;
        return runner.build(task, control);
    }
    Outcome built = runner.build(task, control);
    const bool lacksSomething =
        built.status == Status::BuildFailed || (built.status == Status::Ok && built.program->kernels.empty());
    if (!isAsked || !lacksSomething)
        return built;
    bare.pad.text = fillGaps(runner, task, {}, control).value_or(task.pad.text);
    if (bare.pad.text == task.pad.text)
        return built;
    Outcome filled = runner.build(bare, control);
    if (filled.status != Status::Ok)
        return built;
    task = bare;
    return filled;
}

} // namespace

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
                                                   bool isAsked, const PadWork& work, const JobControl& control)
{
    Outcome built;
    bool isAllGuessed = allowed == AllowedChange::GuessAnew;
    if (allowed) {
        recordFailure(built, [&] {
            built = buildFillingGaps(runner, task, *allowed, isAsked, control);
            if (built.status != Status::Ok)
                return;
            const Guesses guesses(runner, task, built.program, control);
            const auto guess = [&](const KernelSignature& kernel, bool isWholePad) {
                isAllGuessed |= isWholePad;
                return isWholePad ? guesses.recallOrTry(kernel, m_lessons, work != nullptr) : guesses.read(kernel);
            };
            task.pad.text = followProgram(task.pad.text, *built.program, *allowed, guess);
        });
    } else if (!work) {
        built = runner.build(task, control);
    }
    if (!work || built.status != Status::Ok)
        return {built, task.pad.text, isAllGuessed};
    if (built.program && built.program->kernels.empty()) {
        recordFailure(built, [&] {
            throw InputError("there is no kernel to run; a kernel starts with 'kernel void'", {built.files.value(0)});
        });
        return {built, task.pad.text, isAllGuessed};
    }
    Outcome worked;
    recordFailure(worked, [&] { worked = work(runner, task, control); });
    if (built.program)
        worked.program = built.program;
    return {worked, task.pad.text, isAllGuessed};
}

void GuessFollower::apply(Document& pad, const QString& sentText, const Worked& worked)
{
    if (pad.isOnDisk() || worked.padText == sentText || pad.bytes() != sentText.toUtf8())
        return;
    const QScopedValueRollback applying(m_isApplying, true);
    if (!pad.isModified() && worked.isAllGuessed)
        pad.setGuess(worked.padText);
    else
        pad.replaceText(worked.padText);
}

} // namespace kp
