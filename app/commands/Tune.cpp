#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/reports/MeasureReports.h"

namespace kp {
namespace {

void tunePad(Invocation& call)
{
    const TuneOptions options{
        call.seconds("budget", 0), call.runOptions().animation, {}, call.wholeNumber("trials", 1, SIZE_MAX)};
    const auto task = call.task(true);
    if (!task)
        return;
    TuneReport report;
    call.outcome = tune(call.runner, *task, options, call.progress(), report);
    if (report.variants.empty())
        return;
    call.extraJson = tuneToJson(report);
    call.text = alignedRows(tuneTable(report)) + report.summary() + '\n';
    for (const QString& file : call.parser.values("csv"))
        writeFile(file, tuneToCsv(report));
}

} // namespace

Command tuneCommand()
{
    return {"tune", "FILE", "Searches the tune lists, or else the local sizes, and checks each variant.",
            Invocation::timingOptions() << QCommandLineOption("budget", "Begins no further variant after this time.",
                                                              "SECONDS")
                                        << QCommandLineOption("trials", "Tries at most this many variants.", "N")
                                        << QCommandLineOption("csv", "Writes all variants.", "FILE"),
            tunePad};
}

} // namespace kp
