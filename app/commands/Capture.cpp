#include "core/jobs/capture/Capture.h"

#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/reports/CaptureReports.h"
#include "core/jobs/reports/MeasureReports.h"

#include <QFileInfo>

#include <csignal>
#include <thread>

namespace kp {
namespace {

std::atomic<int> interruptions = 0;

CaptureRequest captureRequest(const Invocation& call)
{
    const QCommandLineParser& parser = call.parser;
    CaptureRequest request{parser.positionalArguments()};
    request.output = call.wantsJson ? CapturedProcess::Output::ToStandardError : CapturedProcess::Output::Inherited;
    request.padFolder = parser.value("o");
    request.kernelPatterns = parser.values("kernel");
    for (const QString& ranges : parser.values("launch")) {
        for (const QString& range : ranges.split(','))
            request.launches.push_back(launchRangeIn(range));
    }
    if (request.padFolder.isEmpty() && (parser.isSet("o") || parser.isSet("kernel") || parser.isSet("launch")))
        throw InputError("launches are saved into a folder; name one with -o");
    request.limitBytes = call.wholeNumber("limit", 1, request.limitBytes >> 20) << 20;
    request.refusesBinaries = parser.isSet("no-binaries");
    request.replacements = call.pairs("replace");
    for (const QString& file : parser.values("trace")) {
        if (!QFileInfo(QFileInfo(absolutePath(file)).path()).isDir())
            throw InputError(phrase("cannot write %1: its folder does not exist", file));
    }
    return request;
}

void captureProgram(Invocation& call)
{
    Capture capture(captureRequest(call));
    // The first Ctrl+C, which the program gets too, ends the program, and the second the writing of pads.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, [](int) { ++interruptions; }) == SIG_IGN)
            std::ignore = std::signal(signal, SIG_IGN);
    }
    std::stop_source stop;
    const std::jthread watcher([&](const std::stop_token& done) {
        constexpr int graceMs = 2000;
        for (; !done.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            if (interruptions > 0)
                capture.endProgram(graceMs);
            if (interruptions > 1)
                stop.request_stop();
        }
    });
    JobControl control = call.progress();
    control.stop = stop.get_token();
    const CaptureReport report = capture.run(call.runner, control);

    call.outcome = report.outcome;
    if (interruptions > 0 && report.outcome.status == Status::RunFailed) // the program was faster than the watcher
        call.outcome = {
            .status = Status::Stopped, .message = "the program was stopped", .diagnostics = report.outcome.diagnostics};
    if (call.wantsJson)
        call.extraJson = captureToJson(report);
    else
        call.text = withShortPaths(captureToText(report));
    for (const QString& file : report.exitCode ? call.parser.values("trace") : QStringList()) {
        RunResult run = report.list.timeline().run;
        run.device = call.parser.positionalArguments().front();
        writeFile(file, chromeTrace(run));
    }
}

} // namespace

Command captureCommand()
{
    return {
        "capture",
        "PROGRAM...",
        "Runs a program, lists its launches, and saves some as pads.",
        {{"o", "Saves launches into this folder: the first of each kernel, unless --launch is given.", "DIR"},
         {"kernel", "Saves only those of the kernels that match, such as 'blur*'.", "PATTERN"},
         {"launch", "Saves the launches with these numbers, which count from 1.", "N[-M]"},
         {"limit", "The most data to save, before and after each launch together (default: 4096).", "MIB"},
         {"no-binaries", "Refuses the program's cached binaries, so that it builds from source."},
         {"replace", "Gives the program this source or pad in place of the program with that kernel.", "KERNEL=FILE"},
         {"trace", "Writes the times of launches and transfers in Chrome's trace format.", "FILE"}},
        captureProgram};
}

} // namespace kp
