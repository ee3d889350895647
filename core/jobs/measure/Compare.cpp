#include "core/jobs/measure/Compare.h"

namespace kp {
namespace {

/// For about half a second. A simulator's single run says enough.
void timeOnDevice(Runner& runner, const Task& task, const Animation& animation, const JobControl& control,
                  DeviceRun& run)
{
    run.hasDeviceTimes = run.outcome.result->hasDeviceTimes;
    run.timing = {{static_cast<double>(run.outcome.result->padTimeNs())}};
    if (run.device.description.isSimulator() || run.timing.medianNs() == 0)
        return;
    Sampler sampler(runner, task, control, animation);
    sampler.warmUp(0.1);
    for (const QDeadlineTimer end(400); sampler.timing().samplesNs.empty() || !end.hasExpired();)
        sampler.takeBatch();
    run.timing = sampler.timing();
}

} // namespace

QString DeviceRun::text() const
{
    if (!difference || (difference->isSame() && outcome.status != Status::Ok))
        return outcome.message;
    return difference->text("differs") + (difference->first
                                              ? phrase(", first at %1[%2], by up to %3", difference->memory,
                                                       difference->first->index, difference->largestError)
                                              : QString());
}

Outcome compareDevices(Runner& runner, Task task, const QStringList& farMachines, const RunOptions& options,
                       const JobControl& control, const std::function<void(const DeviceRun&)>& onRun)
{
    DeviceList list = runner.devices({}, control);
    for (const QString& machine : farMachines)
        list.append(runner.devices(machine, control));
    list.choose({}); // says what to install if there is none
    const std::vector<Device> devices = list.devices();
    task.machine.clear();
    std::optional<DeviceRun> reference;
    std::optional<Outcome> failure;
    std::optional<Outcome> disagreement;
    for (const Device& device : devices) {
        task.device = device.id;
        const QString name = device.title();
        const JobControl named{control.stop, control.deadline,
                               [&](const QString& activity) { control.announce(name + ": " + activity); }};
        named.announce("building");
        DeviceRun run{device, runner.run(task, options, named)};
        if (ranWell(run.outcome))
            recordFailure(run.outcome, [&] { timeOnDevice(runner, task, options.animation, named, run); });
        if (run.outcome.status == Status::Stopped)
            return {Status::Stopped, "stopped"};
        if (run.outcome.result) {
            reference = reference ? reference : run;
            run.difference = OutputDifference::of(*run.outcome.result, *reference->outcome.result);
        }
        if (run.difference && !run.difference->isSame() && !disagreement)
            disagreement = {Status::Findings,
                            phrase("on %1, against %2: %3", name, reference->device.title(), run.text())};
        else if (run.outcome.status != Status::Ok && !failure && (!run.difference || run.difference->isSame()))
            failure = {run.outcome.status, phrase("on %1: %2", name, run.outcome.message), run.outcome.place};
        onRun(run);
    }
    return disagreement.value_or(failure.value_or(
        Outcome{.message = devices.size() == 1 ? "there is only one device"
                                               : phrase("the same output on all %1 devices", devices.size())}));
}

} // namespace kp
