#include "app/Command.h"
#include "core/jobs/reports/MeasureReports.h"

namespace kp {
namespace {

void comparePad(Invocation& call)
{
    const RunOptions options = call.runOptions();
    const auto task = call.task(true);
    if (!task)
        return;
    std::vector<DeviceRun> runs;
    call.outcome = compareDevices(call.runner, *task, call.parser.values("remote"), options, call.progress(),
                                  [&](const DeviceRun& run) { runs.emplace_back(run).outcome.result.reset(); });
    call.extraJson["devices"] = jsonArray(runs, deviceRunToJson);
    call.text = alignedRows(compareTable(runs));
    for (const DeviceRun& run : runs) {
        for (const Diagnostic& diagnostic : run.outcome.diagnostics)
            call.text += phrase("%1  %2\n", run.device.id, diagnostic);
    }
}

} // namespace

Command compareCommand()
{
    return {"compare", "FILE", "Runs on every device, and compares outputs and times.", Invocation::runningOptions(),
            comparePad};
}

} // namespace kp
