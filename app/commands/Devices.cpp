#include "app/Command.h"
#include "core/jobs/reports/DeviceReport.h"

namespace kp {
namespace {

void listDevices(Invocation& call)
{
    const bool isFull = call.parser.isSet("all");
    const bool wantsMarkdown = call.parser.isSet("markdown");
    const bool wantsImageFormats = isFull || wantsMarkdown || call.wantsJson;
    DeviceReport report{call.runner.probeAgain({}, wantsImageFormats), storedPeaks()};
    Task task = call.baseTask();
    QStringList machines = call.parser.values("remote");
    machines.removeDuplicates();
    for (const QString& machine : machines)
        report.list.append(call.runner.probeAgain(machine, wantsImageFormats, call.progress()));
    if (!call.parser.isSet("measure") && !call.parser.isSet("device"))
        task.device.clear();
    recordFailure(call.outcome, [&] {
        const Device device = call.runner.deviceFor(task); // with no device at all, this gives the advice
        if (call.parser.isSet("measure")) {
            const Peaks peaks = call.runner.measure(device, call.progress());
            storePeaks(device, peaks);
            report.peaks[device.key()] = peaks;
        }
    });
    if (call.wantsJson)
        call.extraJson = report.toJson();
    else
        call.text = wantsMarkdown ? report.toMarkdown() : report.toText(isFull);
}

} // namespace

Command devicesCommand()
{
    return {"devices", "", "Lists the platforms and devices.",
            Invocation::deviceOptions() +
                QList<QCommandLineOption>{{"all", "Prints every property, extension and image format."},
                                          {"markdown", "Prints all of that as Markdown."},
                                          {"measure", "Measures one device's peak rates, and keeps them."}},
            listDevices};
}

} // namespace kp
