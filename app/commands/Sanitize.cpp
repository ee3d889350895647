#include "core/jobs/debug/Sanitize.h"
#include "app/Command.h"
#include "app/RunOutputs.h"

namespace kp {
namespace {

void sanitizePad(Invocation& call)
{
    RunOptions options = call.runOptions();
    const auto task = call.task(true);
    if (!task)
        return;
    const RunOutputs outputs(call, *task);
    options.wanted = outputs.wanted();
    call.outcome = sanitize(call.runner, *task, options, call.parser.isSet("quick"), call.progress());
    if (call.outcome.status == Status::Ok)
        call.text = call.outcome.message + ".\n";
    outputs.deliver();
}

} // namespace

Command sanitizeCommand()
{
    return {"sanitize", "FILE", "Looks for bad accesses, races and their like, under Oclgrind.",
            (Invocation::runningOptions() + RunOutputs::options())
                << QCommandLineOption("quick", "Runs only the first and the last work-group of each launch."),
            sanitizePad};
}

} // namespace kp
