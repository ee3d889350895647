#include "core/jobs/debug/Debug.h"

#include "core/client/trace/Inspection.h"
#include "core/client/trace/Stepping.h"

#include <QRegularExpression>

namespace kp {
namespace {

std::optional<std::size_t> stopIn(const Recording& recording, const TracedRun& mode)
{
    if (mode.element) {
        const std::vector<std::uint32_t> writes = recording.markedWith(Trace::WroteElement);
        return writes.empty() ? std::nullopt : std::optional<std::size_t>(writes.back());
    }
    std::optional<std::size_t> first;
    for (std::uint32_t mark = Trace::MadeNan; mark < Trace::FirstBreakpoint + mode.breakpoints.size(); ++mark) {
        const std::vector<std::uint32_t> steps = recording.markedWith(mark);
        if (!steps.empty() && (!first || steps.front() < *first))
            first = steps.front();
    }
    return first;
}

QString summaryOf(const Recording& recording, const TracedRun& mode, bool hasSearched)
{
    const QString who =
        phrase("work-item %1 of launch '%2'%3", workItemText(recording.item().item), recording.launchName(),
               recording.item().occurrence > 1 ? phrase(", run %1,", recording.item().occurrence) : QString());
    const QString steps = counted(recording.size(), "step");
    if (!hasSearched)
        return phrase("%1 takes %2%3", who, recording.isCut() ? "more than " : "", steps);
    return phrase("%1 %2; %3 recorded", who,
                  mode.element     ? "wrote it last"
                  : mode.marksNans ? "is the first to get a NaN"
                                   : "is the first to meet a breakpoint",
                  steps);
}

/// The sentences on what a run could not tell become warnings of the whole job.
void takeGaps(Debugged& debugged)
{
    std::erase_if(debugged.outcome.checkWarnings, [&](const Diagnostic& warning) {
        if (!warning.place.isKnown() && !debugged.warnings.contains(warning.message))
            debugged.warnings.append(warning.message);
        return !warning.place.isKnown();
    });
}

JobControl announcing(const QString& text, const JobControl& control)
{
    return {control.stop, control.deadline,
            [text, &control](const QString& activity) { control.announce(text + ": " + activity); }};
}

} // namespace

Debugged debug(Runner& runner, const Task& task, RunOptions options, const JobControl& control)
{
    Debugged debugged{.options = std::move(options)};
    Outcome& outcome = debugged.outcome;
    recordFailure(outcome, [&] {
        if (const QString rewound = rewindIfKeeping(task.pad.read(), debugged.options); !rewound.isEmpty())
            debugged.warnings.append(rewound + "; a launch's runs count from frame 0");
    });
    if (outcome.status != Status::Ok)
        return debugged;

    auto& mode = std::get<TracedRun>(debugged.options.mode);
    const bool searches = !mode.item;
    if (searches) {
        outcome = runner.run(task, debugged.options, announcing("Search", control));
        const auto result = std::exchange(outcome.result, nullptr);
        takeGaps(debugged);
        if (outcome.status == Status::TimedOut)
            outcome.message +=
                ". A search needs the work-items to end, but one that you name is recorded also if it does not";
        if (!result || !result->trace.item) {
            debugged.summary = !result          ? outcome.message
                               : mode.marksNans ? "no work-item assigns a NaN"
                                                : "no work-item meets a breakpoint";
            if (outcome.status == Status::Ok)
                outcome.message = debugged.summary;
            return debugged;
        }
        mode.item = result->trace.item;
        if (mode.element)
            mode.element = result->trace.element;
        if (result->trace.hasOtherWriters)
            debugged.warnings.append("other work-items of this launch wrote that element too");
    }

    outcome = runner.run(task, debugged.options, announcing("Record", control));
    const auto result = std::exchange(outcome.result, nullptr);
    takeGaps(debugged);
    outcome.printed.clear(); // not all work-items have run
    debugged.summary = outcome.message;
    if (!outcome.recording)
        return debugged;
    const Recording& recording = *outcome.recording;
    mode.item = recording.item();
    debugged.stop = stopIn(recording, mode);
    debugged.warnings += recording.warnings();
    if (searches && !debugged.stop)
        debugged.warnings.append(recording.isCut() ? "the step that was looked for comes after the end of the recording"
                                                   : "this time the work-item did not get to the step that was looked "
                                                     "for, so it depends on the order in which work-items run");
    debugged.summary = summaryOf(recording, mode, searches);
    if (result && (result->animation.frame > 0 || debugged.options.frames > 1))
        debugged.summary.prepend(phrase("in frame %1, ", result->animation.frame));
    if (outcome.status == Status::Ok)
        outcome.message = debugged.summary;
    return debugged;
}

QString rewindIfKeeping(const Pad& pad, RunOptions& options)
{
    const std::int64_t frame = options.animation.frame;
    if (frame == 0 || std::ranges::none_of(pad.memories, &MemorySpec::keep))
        return {};
    options.animation.frame = 0;
    options.animation.timeSeconds = 0;
    options.frames = static_cast<int>(std::min<std::int64_t>(frame + 1, INT_MAX));
    return phrase("this animation keeps data, so it was run again from its start up to frame %1, at 60 "
                  "frames a second and with the pointer where it last was",
                  frame);
}

bool needsSanitize(Finding::Kind kind)
{
    using enum Finding::Kind;
    return kind != OutOfBounds && kind != DivisionByZero && kind != Misaligned && kind != ImageMisuse;
}

std::optional<std::size_t> stepOfFinding(const Recording& recording, const Finding& finding)
{
    std::optional<std::size_t> alike;
    for (const Recording::Effect& effect :
         std::span(recording.faults()).first(std::min<std::size_t>(recording.faults().size(), 10'000))) {
        const StepFault fault = faultAt(recording, effect.time);
        if (fault.kind != finding.kind || fault.place != finding.place)
            continue;
        if (fault.element == finding.element)
            return effect.step;
        alike = alike.value_or(effect.step);
    }
    const std::optional<std::uint32_t> site = siteAround(recording, finding.place);
    if (!site || recording.visitsOf(*site).empty())
        return alike;
    // This time, the other side of a race may have been the one to notice it.
    for (const std::uint32_t step : recording.visitsOf(*site)) {
        if (std::ranges::any_of(assignedBy(recording, step), [&](const Assigned& store) {
                return store.name == finding.buffer && store.element == finding.element;
            }))
            return step;
    }
    return alike.value_or(recording.visitsOf(*site).front());
}

std::vector<std::uint64_t> coordinatesIn(QString text)
{
    std::vector<std::uint64_t> numbers;
    for (const QString& part : text.remove(QRegularExpression(R"(^\s*\(|\)\s*$)")).split(',')) {
        bool isNumber = false;
        numbers.push_back(part.trimmed().toULongLong(&isNumber));
        if (!isNumber || numbers.size() > 3)
            return {};
    }
    return numbers;
}

} // namespace kp
