#include "app/Command.h"
#include "app/RunOutputs.h"
#include "core/jobs/debug/Checked.h"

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
    std::optional<Runner> simulator;
    const bool isLocal = task->machine.isEmpty() && machineIn(task->device).isEmpty();
    if (const auto setup = unregisteredSimulator(); setup && isLocal && call.runner.devices().devices().empty())
        simulator.emplace(*setup);
    call.outcome = runChecked(simulator ? *simulator : call.runner, *task, options,
                              {.sanitizes = true, .isQuick = call.parser.isSet("quick")}, call.progress());
    if (call.outcome.status == Status::Ok)
        call.text = call.outcome.message + ".\n";
    outputs.deliver();
}

} // namespace

Command sanitizeCommand()
{
    return {"sanitize", "FILE", "Looks for bad accesses, races and their like, on the device.",
            (Invocation::runningOptions() + RunOutputs::options())
                << QCommandLineOption("quick", "Runs only the first and the last work-group of each launch."),
            sanitizePad};
}

} // namespace kp
