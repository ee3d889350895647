#include "app/Command.h"
#include "app/RunOutputs.h"
#include "core/jobs/RunReport.h"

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
    call.outcome = call.runner.run(*task, options, call.progress());
    if (call.outcome.result && !call.wantsJson)
        call.text = resultToText(*call.outcome.result);
    outputs.deliver();
}

} // namespace

Command runCommand()
{
    return {"run", "FILE", "Runs, checks, and prints a summary with the timings.",
            Invocation::runningOptions() + RunOutputs::options(), runOnce};
}

} // namespace kp
