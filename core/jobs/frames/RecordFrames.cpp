#include "core/jobs/frames/RecordFrames.h"

#include "core/jobs/frames/FrameWriter.h"

#include <deque>

namespace kp {
namespace {

RunOptions optionsForFrame(RunOptions options, int frame, const std::vector<FrameTarget>& targets)
{
    if (frame + 1 < options.frames) {
        options.runsChecks = options.wantsReferenceData = false;
        options.wanted.emplace();
    }
    options.frames = 1;
    options.animation.frame = frame;
    options.animation.timeSeconds = static_cast<double>(frame) / FrameWriter::framesPerSecond;
    for (const FrameTarget& target : targets) {
        options.sending.names.append(target.memory);
        if (options.wanted)
            options.wanted->append(target.memory);
    }
    return options;
}

} // namespace

Outcome recordFrames(Runner& runner, const Task& task, const RunOptions& options,
                     const std::vector<FrameTarget>& targets, const JobControl& control)
{
    Outcome outcome;
    recordFailure(outcome, [&] {
        const QStringList known = namesOf(task.pad.read().memories);
        std::deque<FrameWriter> writers;
        for (const FrameTarget& target : targets) {
            if (!known.contains(target.memory))
                throw InputError(
                    phrase("the pad has no buffer or image '%1'%2", target.memory, suggestion(target.memory, known)));
            writers.emplace_back(target.path, target.memory);
        }
        QString printed;
        for (int frame = 0; frame < options.frames; ++frame) {
            control.announce(phrase("recording frame %1 of %2", frame + 1, options.frames));
            outcome = runner.run(task, optionsForFrame(options, frame, targets), {control.stop});
            outcome.printed = printed += printed.size() < 64 << 20 ? outcome.printed : QString();
            if (!outcome.result || outcome.status == Status::Findings) {
                outcome.warn(frame > 0 ? phrase("the recording ended at frame %1", frame) : QString());
                return;
            }
            for (std::size_t index = 0; index < targets.size(); ++index) {
                const Array& contents = findNamed(outcome.result->memories, targets[index].memory)->contents;
                writers[index].add(targets[index].picture ? targets[index].picture(contents) : contents, control);
            }
        }
        QStringList sentences;
        for (FrameWriter& writer : writers)
            sentences.append(writer.finish(control));
        if (outcome.status == Status::Ok)
            outcome.message = sentences.join("; ");
    });
    return outcome;
}

} // namespace kp
