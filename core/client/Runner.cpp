#include "core/client/Runner.h"

#include "core/client/ResultCheck.h"
#include "core/client/RunWarnings.h"
#include "core/client/Variation.h"
#include "core/client/checks/Findings.h"
#include "core/client/remote/SshTransport.h"
#include "core/client/trace/Recording.h"
#include "core/protocol/PartialResult.h"

#include <future>

namespace kp {
namespace {

using Purpose = ProgramBuilder::Purpose;

constexpr const char* unchangedDataNote =
    "the run changed no data; if it should, look at the launch's size and at the values that the kernel tests";

void judge(Outcome& outcome)
{
    if (!outcome.findings.empty()) {
        if (!outcome.result) // they were found before the run was cut short
            outcome.checkWarnings.push_back(
                {Diagnostic::Severity::Warning, outcome.place, "the run did not get to its end: " + outcome.message});
        outcome.status = Status::Findings;
        outcome.message = outcome.findings.front().message;
        outcome.place = outcome.findings.front().place;
        return;
    }
    if (!outcome.result)
        return;
    const std::vector<CheckResult>& checks = outcome.result->checks;
    if (const auto failed = std::ranges::find(checks, false, &CheckResult::passed); failed != checks.end()) {
        outcome.status = Status::CheckFailed;
        outcome.message = phrase("check '%1' failed: %2", failed->name, failed->message);
        outcome.place = failed->place;
    }
}

struct PadData {
    std::vector<DataFile> files;
    std::vector<Blob> blobs;
};

/// Reads them while the driver starts and builds. One that cannot be read is an error only if the run needs it.
std::future<PadData> startReading(const QStringList& paths, const Snapshot& files)
{
    return std::async(paths.isEmpty() ? std::launch::deferred : std::launch::async, [paths, files] {
        PadData data;
        for (const QString& path : paths) {
            try {
                const Blob& blob = data.blobs.emplace_back(files.data(path));
                data.files.push_back({path, {}, blob.key, blob.sizeBytes, blob.stamp});
            } catch (const InputError& error) {
                data.files.push_back({path, error.message()});
            }
        }
        return data;
    });
}

/// Adds to a failed run's message what is likely to help.
void addAdvice(Answer& answer, const Task& task, const DeviceDescription& device, bool isChecked)
{
    auto* failure = std::get_if<Failure>(&answer.reply);
    if (!failure)
        return;
    if (failure->status == Status::TimedOut)
        failure->message = phrase("the run %1, after %2 s; look for an endless loop, or allow more with --timeout",
                                  failure->message, task.timeoutSeconds);
    if (failure->status == Status::RunFailed && device.has(Quirk::ResetsOnLongKernels))
        failure->message += "; on this GPU a run also fails when a kernel takes more than a few seconds";
    const bool hasRunNoKernel = answer.lastActivity.stage == Activity::Stage::PreparingData;
    if (answer.hasDied && (hasRunNoKernel || !isChecked))
        failure->message = phrase("the run %1; the usual cause is %2", failure->message,
                                  hasRunNoKernel ? "too little memory" : "an index outside a buffer");
    else if (answer.hasDied)
        failure->message =
            phrase("the checked run %1; the cause may be a private array that is too large, or a fault of the driver's",
                   failure->message);
}

} // namespace

Runner::Runner(DriverSetup setup) : m_local(std::move(setup)) {}
Runner::~Runner() = default;

SshTransport& Runner::farTransport(const QString& machine)
{
    std::unique_ptr<SshTransport>& transport = m_far[machine];
    if (!transport)
        transport = std::make_unique<SshTransport>(machine);
    return *transport;
}

Transport& Runner::transportTo(const QString& machine)
{
    if (machine.isEmpty())
        return m_local;
    return farTransport(machine);
}

const DeviceList& Runner::devices(const QString& machine, const JobControl& control)
{
    return m_devices.contains(machine) ? m_devices[machine] : probeAgain(machine, false, control);
}

const DeviceList& Runner::probeAgain(const QString& machine, bool wantsImageFormats, const JobControl& control)
{
    DeviceList list = transportTo(machine).probe(wantsImageFormats, control);
    if (machine.isEmpty()) // the far ones may have changed too
        m_devices.clear();
    return m_devices[machine] = std::move(list);
}

Device Runner::deviceFor(const Task& task, const JobControl& control)
{
    const QString machine = machineIn(task.device).isEmpty() ? task.machine : machineIn(task.device);
    const DeviceList& list = devices(machine, control);
    if (!machine.isEmpty() && list.devices().empty())
        throw Failure{Status::NoDevice, phrase("on %1, %2", machine, list.noDeviceAdvice())};
    return list.choose(task.device);
}

Peaks Runner::measure(const Device& device, const JobControl& control)
{
    return Target{device, transportTo(device.machine)}.ask(MeasureRequest{device.index}, control).take<Peaks>();
}

void Runner::warmUp(const QString& device, const JobControl& control)
{
    Outcome ignored; // the next real request meets the same trouble, and reports it
    recordFailure(ignored, [&] {
        const Target target = targetFor({.device = device}, control, ignored);
        target.ask(WarmUpRequest{target.device.index}, control);
    });
}

Target Runner::targetFor(const Task& task, const JobControl& control, Outcome& outcome)
{
    const Device device = deviceFor(task, control);
    outcome.device = device.description.name();
    outcome.machine = device.machine;
    if (!device.machine.isEmpty())
        m_local.endEngines();
    return {device, transportTo(device.machine)};
}

ProgramBuilder::Built Runner::buildFor(const Task& task, const Pad& pad, const Target& target, Purpose purpose,
                                       const Animation& animation, const JobControl& control, Outcome& outcome)
{
    try {
        ProgramBuilder::Built built = m_builder.build(task, pad, target, purpose, animation,
                                                      control.limitedTo(task.buildTimeoutSeconds), outcome);
        outcome.warn(devices(target.device.machine).missingDriverWarning(target.device));
        outcome.diagnostics.insert(outcome.diagnostics.end(), task.doubts.begin(), task.doubts.end());
        return built;
    } catch (Failure& failure) {
        if (failure.status == Status::TimedOut)
            failure.message =
                phrase("the build timed out after %1 s; allow more with --build-timeout", task.buildTimeoutSeconds);
        throw;
    }
}

Outcome Runner::build(const Task& task, const JobControl& control, bool wantsBinary)
{
    Outcome outcome;
    recordFailure(outcome, [&] {
        const Pad pad = task.pad.read();
        buildFor(task, pad, targetFor(task, control, outcome), wantsBinary ? Purpose::Binary : Purpose::Build, {},
                 control, outcome);
    });
    if (task.guessedFrom.isKnown())
        outcome.movePlaces(task.pad.path, task.guessedFrom);
    return outcome;
}

AssembledProgram Runner::assemble(const Task& task, const JobControl& control)
{
    return m_builder.assemble(task, deviceFor(task, control).description, control);
}

Answer Runner::askAnalyzer(const Request& request, const JobControl& control)
{
    return m_local.askAnalyzer(request, control);
}

Outcome Runner::run(const Task& task, const RunOptions& options, const JobControl& control)
{
    Outcome outcome;
    recordFailure(outcome, [&] {
        const Pad pad = task.pad.read();
        std::future<PadData> reading = startReading(pad.dataFiles(), task.files);
        const Target target = targetFor(task, control, outcome);
        const DeviceDescription& device = target.device.description;
        const ProgramBuilder::Built built =
            buildFor(task, pad, target, options.hasGuardZones() ? Purpose::Run : Purpose::BareRun, options.animation,
                     control, outcome);
        if (pad.launches.empty() && !built.script && pad.memories.empty())
            throw InputError("the pad has nothing to run: add a [[launch]] with a kernel and a global size",
                             {pad.path});

        RunRequest request{target.device.index, built.program, task.pad, built.script, outcome.program->types, options};
        const InstrumentReply about = options.isInstrumented()
                                          ? m_instrumenter.apply(request, pad, *outcome.program->mirror, target,
                                                                 control.limitedTo(task.buildTimeoutSeconds))
                                          : InstrumentReply();
        const auto addRecording = [&](const Trace& trace) {
            if (options.as<TracedRun>() && !trace.words.isNull())
                outcome.recording = std::make_shared<Recording>(trace, about, pad, *outcome.program->mirror);
        };
        if (options.wantsReferenceData)
            request.knownInitials = m_initials.keys();
        const PadData data = reading.get();
        request.dataFiles = data.files;

        Answer answer = target.ask(request, control.limitedTo(task.timeoutSeconds), data.blobs);
        outcome.printed = answer.printed;
        outcome.driverErrors = answer.errors;
        outcome.lostOutput = lostOutputWarning(device, outcome.program->source, outcome.printed);
        outcome.warn(outcome.lostOutput);
        addAdvice(answer, task, device, options.isChecked());
        if (std::holds_alternative<Failure>(answer.reply)) {
            addFindings(answer.lastActivity.faults, about.table, pad, outcome);
            addRecording(answer.lastActivity.trace);
        }

        const auto result = std::make_shared<RunResult>(answer.take<RunResult>());
        requireSoundResult(*result, request, pad);
        result->machine = target.device.machine;
        if (options.wantsReferenceData)
            m_initials.supply(*result);
        addFindings(result->faults, about.table, pad, outcome);
        addRecording(result->trace);
        outcome.findings.insert(outcome.findings.end(), result->findings.begin(), result->findings.end());
        explainExactChecks(*this, task, options, pad, *result, control);
        outcome.result = result;
        outcome.profileTable = about.profileTable;
        outcome.warn(longKernelWarning(device, *result));
        if (result->hasChangedNothing && outcome.printed.isEmpty() && outcome.findings.empty())
            outcome.diagnostics.push_back({Diagnostic::Severity::Note, {}, unchangedDataNote});
    });
    judge(outcome);
    if (task.guessedFrom.isKnown())
        outcome.movePlaces(task.pad.path, task.guessedFrom);
    return outcome;
}

std::shared_ptr<const RunResult> Runner::fetch(const std::shared_ptr<const RunResult>& result, const QStringList& names,
                                               const JobControl& control)
{
    const QStringList missing = leftBehindAmong(*result, names);
    if (missing.isEmpty())
        return result;
    const RunResult fetched = farTransport(result->machine).fetch({result->keptAs, missing}, control).take<RunResult>();
    const auto whole = std::make_shared<RunResult>(*result);
    addFetched(*whole, fetched, missing);
    requireSoundArrays(*whole);
    m_initials.supply(*whole);
    return whole;
}

} // namespace kp
