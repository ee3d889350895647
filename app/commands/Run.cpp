#include "app/Command.h"
#include "app/RunOutputs.h"
#include "core/jobs/reports/RunReport.h"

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
    call.outcome = call.runner.run(*task, options, call.progress());
    if (call.outcome.result && !call.wantsJson)
        call.text = resultToText(*call.outcome.result);
    outputs.deliver();
}

} // namespace

Command runCommand()
{
    return {"run", "FILE", "Runs, checks, and prints a summary with the timings.",
            (Invocation::runningOptions() + RunOutputs::options()) << Invocation::checkedOption(), runOnce};
}

} // namespace kp
