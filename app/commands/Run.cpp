#include "app/Command.h"
#include "app/RunOutputs.h"
#include "core/jobs/frames/RecordFrames.h"
#include "core/jobs/reports/RunReport.h"
#include "core/pad/lua/LuaText.h"

#include <thread>

namespace kp {
namespace {

void runOnce(Invocation& call)
{
    RunOptions options = call.runOptions();
    const auto task = call.task(true);
    if (!task)
        return;
    const RunOutputs outputs(call, *task);
    if (call.wantsJson)
        options.wanted = outputs.wanted();
    options.sending = {.allWritten = false, .names = outputs.wanted(), .wantsPreviews = true};
    std::vector<FrameTarget> recorded;
    for (const auto& [name, file] : call.pairs("record"))
        recorded.push_back({padNameFor(name), file});
    call.outcome = recorded.empty() ? call.runner.run(*task, options, call.progress())
                                    : recordFrames(call.runner, *task, options, recorded, call.progress());
    const std::jthread ending([&] { call.runner.endHelpers(); });
    if (call.outcome.result && !call.wantsJson)
        call.text = resultToText(*call.outcome.result);
    if (call.outcome.status == Status::Ok && !recorded.empty())
        call.text += withShortPaths(std::exchange(call.outcome.message, {})) + '\n';
    outputs.deliver();
}

} // namespace

Command runCommand()
{
    const QCommandLineOption record(
        "record", "Writes each of the --frames: into a video such as .mp4, or into numbered files.", "NAME=FILE");
    return {"run", "FILE", "Runs, checks, and prints a summary with the timings.",
            (Invocation::runningOptions() + RunOutputs::options()) << record << Invocation::checkedOption(), runOnce};
}

} // namespace kp
