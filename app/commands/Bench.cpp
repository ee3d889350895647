#include "app/Command.h"
#include "core/jobs/reports/MeasureReports.h"

namespace kp {
namespace {

void benchPad(Invocation& call)
{
    const BenchOptions options{call.seconds("seconds", BenchOptions().seconds), call.runOptions().animation};
    const auto task = call.task(true);
    const auto other = task && call.parser.isSet("against") ? call.task(true, call.parser.value("against")) : task;
    if (!other)
        return;
    BenchReport report;
    call.outcome = call.parser.isSet("against")
                       ? benchAgainst(call.runner, *task, *other, options, call.progress(), report)
                       : bench(call.runner, *task, options, call.progress(), report);
    if (report.launches.empty())
        return;
    call.extraJson = benchToJson(report);
    call.text = alignedRows(benchTable(report)) + (report.countingNote.isEmpty() ? "" : report.countingNote + '\n') +
                report.summary() + '\n';
}

} // namespace

Command benchCommand()
{
    return {"bench", "FILE", "Times the pad until the figure is stable.",
            Invocation::timingOptions()
                << QCommandLineOption("against", "Gives a verdict on FILE against this pad or source.", "OTHER")
                << QCommandLineOption("seconds", "The time for sampling (default: 5).", "SECONDS"),
            benchPad};
}

} // namespace kp
