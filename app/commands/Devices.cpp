#include "app/Command.h"
#include "core/jobs/DeviceReport.h"

namespace kp {
namespace {

void listDevices(Invocation& call)
{
    const bool isFull = call.parser.isSet("all");
    const bool wantsMarkdown = call.parser.isSet("markdown");
    DeviceReport report{call.runner.probeAgain(isFull || wantsMarkdown || call.wantsJson), storedPeaks()};
    capture(call.outcome, [&] {
        // With no device at all, this gives the advice.
        const Device device = report.list.choose(
            call.parser.isSet("measure") || call.parser.isSet("device") ? call.baseTask().device : QString());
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
    return {"devices",
            "",
            "Lists the platforms and devices.",
            {{"all", "Prints every property, extension and image format."},
             {"markdown", "Prints all of that as Markdown."},
             {"measure", "Measures one device's peak rates, and keeps them."},
             Invocation::deviceOption()},
            listDevices};
}

} // namespace kp
