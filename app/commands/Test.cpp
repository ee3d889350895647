#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/reports/JunitReport.h"
#include "core/jobs/reports/RunReport.h"

namespace kp {
namespace {

void runSuite(Invocation& call)
{
    const QStringList pads = findPads(call.parser.positionalArguments());
    const Task model = call.baseTask();
    const RunOptions options = call.runOptions();
    const Device device = call.runner.deviceFor(model, call.progress()); // without a device, no pad is to blame
    call.outcome.warn(call.runner.devices(device.machine).missingDriverWarning(device));

    std::vector<TestResult> results;
    QStringList failed;
    for (const QString& pad : pads) {
        const TestResult& test =
            results.emplace_back(runTest(call.runner, pad, call.parser.value("kernel"), model, options));
        const bool passed = test.outcome.status == Status::Ok;
        call.say(phrase("%1 %2\n", statusName(test.outcome.status).leftJustified(12), pad));
        if (!passed) {
            call.say(phrase("    %1\n", withShortPaths(placedMessage(test.outcome))));
            failed.append(pad);
        }
    }

    call.extraJson["tests"] = jsonArray(results, [](const TestResult& test) {
        return Json{{"file", test.file},
                    {"status", statusName(test.outcome.status)},
                    {"message", placedMessage(test.outcome)},
                    {"seconds", test.seconds}};
    });
    call.text = phrase("%1 passed, %2 failed\n", pads.size() - failed.size(), failed.size());
    if (call.parser.isSet("junit"))
        writeFile(call.parser.value("junit"), junitXml(results));
    if (!failed.isEmpty())
        throw Failure{Status::CheckFailed,
                      phrase("%1 of %2 failed: %3", failed.size(), counted(pads.size(), "pad"), failed.join(", "))};
}

} // namespace

Command testCommand()
{
    return {"test", "PATH...", "Runs every pad in these files and folders.",
            Invocation::runningOptions() << Invocation::checkedOption()
                                         << QCommandLineOption("junit", "Writes the results as JUnit XML.", "FILE"),
            runSuite};
}

} // namespace kp
