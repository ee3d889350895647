#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/RunReport.h"
#include "core/jobs/TestSuite.h"

namespace kp {
namespace {

void runSuite(Invocation& call)
{
    const QStringList pads = findPads(call.parser.positionalArguments());
    const Task model = call.baseTask();
    const RunOptions options = call.runOptions();
    call.runner.devices().choose(model.device); // without a device, no pad is to blame

    std::vector<TestResult> results;
    QStringList failed;
    for (const QString& pad : pads) {
        const TestResult& test = results.emplace_back(runTest(call.runner, pad, model, options));
        const bool passed = test.outcome.status == Status::Ok;
        call.say(phrase("%1 %2\n", statusName(test.outcome.status).leftJustified(12), pad));
        if (!passed) {
            call.say(phrase("    %1\n", placedMessage(test.outcome)));
            failed.append(pad);
        }
    }

    call.extraJson["tests"] = jsonArray(results, [](const TestResult& test) {
        return QJsonObject{{"file", test.file},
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
            Invocation::runningOptions() << QCommandLineOption("junit", "Writes the results as JUnit XML.", "FILE"),
            runSuite};
}

} // namespace kp
