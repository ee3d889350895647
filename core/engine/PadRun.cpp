#include "core/engine/PadRun.h"

#include "core/engine/Checks.h"
#include "core/engine/HostCommands.h"
#include "core/engine/Launcher.h"
#include "core/engine/instruments/Checker.h"
#include "core/engine/instruments/Profiler.h"
#include "core/engine/instruments/Recorder.h"
#include "core/engine/instruments/Tracer.h"
#include "core/pad/lua/Interpreter.h"
#include "core/protocol/BlobSource.h"
#include "core/protocol/PartialResult.h"
#include "core/protocol/Wire.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QRegularExpression>

#include <cstdio>
#include <set>

namespace kp {
namespace {

constexpr double framesPerSecond = 60;

/// What the frames or samples of one request share.
struct RunContext {
    const RunRequest& request;
    BuiltProgram& program;
    DeviceState& device;
    Exchange& exchange;
    EventLog& log;
    RunResult& result;
    std::unique_ptr<Instrument> instrument;
    FaultReport faults; ///< each Activity has them, so that they outlast a crash or a time-out
};

/// Ends a run early, also from within its script.
struct SeenEnough : std::exception {};

/// False only if nothing in the program could turn a pointer to const into one that writes.
bool mayDropConst(const BuiltProgram& program)
{
    static const QRegularExpression way(
        R"(\*(\s|const|volatile|\w*restrict\w*|\w*private)*\)|typedef[^;]*\*|#\s*define.*\*\s*\n|)"
        R"(\b(union|asm|__asm__|diagnostic|\w*typeof\w*)\b)");
    const Program& text = program.text;
    return !text.binary.isEmpty() || text.options.contains(QRegularExpression("(^| )-[wW]")) ||
           program.reply.log.contains("warning") ||
           QString::fromLatin1(text.source + text.headers.values().join()).contains(way);
}

/// Equal for runs whose kernels do the same. All later frames of an animation count as one run if the program cannot
/// write through `const`, which saves an upload of each input for each frame.
QByteArray runKeyOf(RunRequest request, const BuiltProgram& program, const Animation& animation)
{
    const auto* flipping = request.options.as<FlippedRun>();
    const QString rest = animation.frame > 0 && !mayDropConst(program)
                             ? "later"
                             : phrase("%1 %2 %3 %4 %5 %6", animation.frame, animation.timeSeconds, animation.mouseX,
                                      animation.mouseY, animation.isMouseDown, flipping ? flipping->memory : QString());
    request.options = {request.options.runsInPart() ? request.options.mode : RunMode()};
    request.knownInitials.clear();
    return hashOf(encode<Request>(request) + rest.toUtf8());
}

/// Gives the blobs that came with the request by the paths that the pad has for them.
BlobSource dataOf(const RunRequest& request, std::vector<Descriptor> files)
{
    QMap<QString, Blob> blobs;
    auto file = files.begin();
    for (const DataFile& data : request.dataFiles) {
        if (data.problem.isEmpty() && file != files.end())
            blobs[data.path] = {data.key, data.sizeBytes, std::make_shared<Descriptor>(std::move(*file++)), data.stamp};
    }
    return BlobSource([blobs, &request](const QString& path) {
        if (blobs.contains(path))
            return blobs[path];
        const auto named = std::ranges::find(request.dataFiles, path, &DataFile::path);
        throw InputError(named != request.dataFiles.end() && !named->problem.isEmpty()
                             ? named->problem
                             : phrase("cannot read %1: the pad has too many data files", path));
    });
}

/// One run of the pad, which is one frame of an animation or one sample.
class Frame {
public:
    Frame(const Pad& pad, const ScopeInputs& inputs, RunContext& context)
        : m_context(context), m_request(context.request), m_log(context.log), m_result(context.result),
          m_scope(pad, inputs)
    {
        for (int index = 0; index < std::ssize(pad.launches); ++index)
            m_launchers.emplace_back(index, m_scope, context.program, context.device, context.instrument.get());
        announce({"preparing the data", Activity::Stage::PreparingData});
        // Now, while a param that reads a buffer still sees its initial contents.
        m_result.sliders.clear();
        for (const ParamSpec& param : pad.params) {
            m_scope.lookup(param.name);
            m_result.sliders.push_back(SliderRange::of(param, m_scope));
        }
        m_memory.emplace(m_scope, context.device, m_log, m_request.options,
                         runKeyOf(m_request, context.program, inputs.animation));
        if (context.instrument)
            context.instrument->beginFrame(m_scope);
    }

    void launch()
    {
        m_log.finish();
        QElapsedTimer timer;
        timer.start();
        if (m_request.script) {
            runScript();
        } else {
            for (Launcher& launcher : m_launchers)
                run(launcher, {});
        }
        m_log.finish();
        m_result.launchWallNs += timer.nsecsElapsed();
        if (m_context.instrument)
            m_context.instrument->endFrame(m_scope);
    }

    void finish()
    {
        collectFaults();
        announce({"reading the results"});
        if (!m_request.options.wantsReferenceData || !m_request.options.sending.allWritten) // else it wants all
            m_memory->makeRoomForResults();
        m_result.memories = m_memory->readBack(m_request, m_context.exchange.memory);
        m_result.hasChangedNothing = (m_request.options.as<PlainRun>() || m_request.options.as<CheckedRun>()) &&
                                     m_request.options.animation.frame == 0 && m_request.options.frames == 1 &&
                                     !m_result.launches.empty() && m_memory->isUnchanged();
        for (const CheckSpec& check : m_request.options.runsChecks ? m_scope.pad().checks : std::vector<CheckSpec>()) {
            announce({phrase("evaluating the check '%1'", check.name)});
            CheckResult result = runCheck(check, m_scope);
            if (!m_request.options.wantsReferenceData)
                result.expected = {};
            m_result.checks.push_back(std::move(result));
        }
        m_log.finish();
    }

private:
    bool isSample() const { return m_request.options.as<TimedRun>(); }

    /// Not for samples: waking the client would take a core from the kernel.
    void announce(Activity activity) const
    {
        activity.faults = m_context.faults;
        if (!isSample())
            m_context.exchange.announce(activity);
    }

    /// True if there are new ones.
    bool collectFaults()
    {
        m_nextCollection.setRemainingTime(250);
        const std::size_t known = m_context.faults.faults.size();
        if (m_context.instrument)
            m_context.faults = m_context.instrument->faultsSoFar();
        return m_context.faults.faults.size() > known;
    }

    void sample(Launcher& launcher, const Value& extra, LaunchTotal& total)
    {
        if (m_result.hasDeviceTimes)
            return launcher.enqueue(extra, m_log, total);
        m_log.finish();
        QElapsedTimer timer;
        timer.start();
        launcher.enqueue(extra, m_log, total);
        m_log.finish();
        total.deviceNs += timer.nsecsElapsed();
    }

    /// The first run of each launch is waited for, so that a crash or an overrun can be blamed on it.
    void run(Launcher& launcher, const Value& extra)
    {
        const LaunchSpec& spec = launcher.spec();
        const std::size_t index = &launcher - m_launchers.data();
        // A script might depend on what a reference computes.
        if (spec.isReference && !m_request.script && (isSample() || m_request.options.as<ProfiledRun>()))
            return;
        if (isSample())
            return sample(launcher, extra, m_result.launches[index]);
        const bool isFirst = m_started.insert(index).second;
        if (isFirst) {
            inspectRepeats();
            announce({phrase("running the launch '%1'", spec.name)});
        } else if (!m_repeated.contains(spec.name)) {
            m_repeated.append(spec.name);
        }
        launcher.enqueue(extra, m_log, m_result.launches[index]);
        if (isFirst)
            m_memory->inspectGuards(phrase("launch '%1'", spec.name), spec.place, m_result.findings);
        if (m_context.instrument && m_context.instrument->hasSeenEnough()) {
            inspectRepeats();
            throw SeenEnough();
        }
        const bool hasNewFaults = (isFirst || m_nextCollection.hasExpired()) && collectFaults();
        if (m_request.script && (isFirst || hasNewFaults))
            announce({"running the script and its launches"});
    }

    void inspectRepeats()
    {
        if (!m_repeated.isEmpty())
            m_memory->inspectGuards(phrase("a later run of launch '%1'", m_repeated.join("' or '")),
                                    {m_scope.pad().path}, m_result.findings);
        m_repeated.clear();
    }

    void runCommand(const std::vector<Value>& arguments)
    {
        if (arguments.empty() || !arguments[0].isText() ||
            (arguments.size() > 1 && arguments[1] && !arguments[1].isTable()))
            throw InputError(
                "it takes a launch's name in quotes and, if wanted, a table of names, as in run(\"step\", { t = t })");
        const QString& name = arguments[0].text;
        const auto isNamed = [&](const Launcher& launcher) { return launcher.spec().name == name; };
        const auto found = std::ranges::find_if(m_launchers, isNamed);
        if (found == m_launchers.end())
            throw InputError(
                phrase("there is no launch '%1'%2", name, suggestion(name, namesOf(m_scope.pad().launches))));
        if (std::any_of(found + 1, m_launchers.end(), isNamed))
            throw InputError(phrase("several launches are called '%1'; give each a 'name' of its own", name));
        run(*found, arguments.size() > 1 ? arguments[1] : Value());
    }

    void runScript()
    {
        using Arguments = const std::vector<Value>&;
        ScriptHost host;
        const auto define = [&](const QString& name, auto command) {
            host.commands[name] = [name, command](Arguments arguments) {
                blame({}, name, [&] { command(arguments); });
            };
        };
        define("run", [this](Arguments arguments) { runCommand(arguments); });
        define("fill", [this](Arguments arguments) { fillCommand(m_scope, arguments); });
        define("copy", [this](Arguments arguments) { copyCommand(m_scope, arguments, m_log); });
        define("swap", [this](Arguments arguments) {
            m_memory->swap(resourceArgument(m_scope, arguments, 0), resourceArgument(m_scope, arguments, 1));
        });
        host.print = [](const QByteArray& line) {
            std::fwrite(line.constData(), 1, line.size(), stdout);
            std::fflush(stdout); // a time-out must not lose it
        };
        announce({"running the script"});
        m_scope.interpreter().runScript(*m_request.script, host);
        inspectRepeats();
        m_log.finish();
    }

    RunContext& m_context;
    const RunRequest& m_request;
    EventLog& m_log;
    RunResult& m_result;
    std::optional<RunMemory> m_memory; // declared first: a script's finalisers may use it while the scope ends
    Scope m_scope;
    std::vector<Launcher> m_launchers;
    std::set<std::size_t> m_started;
    QStringList m_repeated;
    QDeadlineTimer m_nextCollection;
};

void takeSamples(const Pad& pad, const ScopeInputs& inputs, RunContext& context)
{
    // So that the first sample already knows whether the timer is usable.
    const cl::Buffer scratch(context.device.context, CL_MEM_READ_WRITE, 4);
    context.log.queue().enqueueFillBuffer(scratch, cl_int{}, 0, 4, nullptr, context.log.add({}, CommandKind::Fill));
    context.log.finish();
    for (int sample = 0; sample < context.request.options.as<TimedRun>()->samples; ++sample) {
        for (LaunchTotal& launch : context.result.launches)
            launch = {.name = launch.name, .isReference = launch.isReference, .samplesNs = std::move(launch.samplesNs)};
        context.result.launchWallNs = 0;
        Frame(pad, inputs, context).launch();
        context.result.wallSamplesNs.push_back(context.result.launchWallNs);
        for (LaunchTotal& launch : context.result.launches)
            launch.samplesNs.push_back(launch.deviceNs);
        context.result.events.clear();
    }
}

void runFrames(const Pad& pad, ScopeInputs inputs, RunContext& context)
{
    const RunOptions& options = context.request.options;
    if (const auto* watched = options.as<WatchedRun>())
        context.instrument = std::make_unique<Recorder>(*watched, context.device);
    if (const auto* checked = options.as<CheckedRun>())
        context.instrument = std::make_unique<Checker>(*checked, context.program, context.device);
    if (const auto* traced = options.as<TracedRun>())
        context.instrument =
            std::make_unique<Tracer>(*traced, context.program, context.device, context.exchange, context.result);
    if (options.as<ProfiledRun>())
        context.instrument = std::make_unique<Profiler>(context.request, pad, context.program, context.device);
    try {
        for (int index = 0; index < options.frames; ++index) {
            inputs.animation.frame = options.animation.frame + index;
            inputs.animation.timeSeconds = options.animation.timeSeconds + index / framesPerSecond;
            context.result.animation = inputs.animation;
            Frame frame(pad, inputs, context);
            frame.launch();
            if (index + 1 == options.frames && !options.runsInPart())
                frame.finish();
        }
    } catch (const SeenEnough&) {
        context.log.finish();
    }
    if (context.instrument)
        context.instrument->addTo(context.result);
}

/// What has failed a check is sent whole, since the client may compare it with further runs.
RunResult withPreviews(const RunResult& result, RunOptions options)
{
    for (const CheckResult& check : result.checks) {
        if (!check.passed)
            options.sending.names.append(check.memory);
    }
    return partToSend(result, options);
}

} // namespace

RunResult runPad(const RunRequest& request, DeviceState& device, Exchange& exchange)
{
    const Pad pad = request.pad.read();
    if (!std::exchange(device.hasRun, true) && request.options.animation.frame > 0 && !request.options.runsInPart())
        throw Failure{Status::RunFailed, "the animation's state has gone with the last engine or link; start it again"};
    BuiltProgram& program = device.programs.forRun(request.program, request.options.animation.frame == 0);
    const BlobSource data = dataOf(request, std::move(exchange.files));
    ScopeInputs inputs{.device = device.description.expressionTable(),
                       .isBuilt = true,
                       .kernels = program.reply.kernels,
                       .types = request.types,
                       .animation = request.options.animation,
                       .data = &data,
                       .cache = &device.contents,
                       .limitsInstructions = false};
    resolveOpaqueTypes(inputs.kernels, request.types);
    for (KernelSignature& kernel : inputs.kernels)
        std::erase_if(kernel.args, [&](const Argument& argument) {
            return request.options.isInstrumented() && argument.name.startsWith(addedArgumentPrefix);
        });

    RunResult result{.device = device.description.name()};
    for (const LaunchSpec& launch : pad.launches)
        result.launches.push_back({launch.name, launch.isReference});
    if (request.options.as<TranscribedRun>())
        device.allocations.clear();
    EventLog log(device.queue, result, request.options.as<TranscribedRun>());
    RunContext context{request, program, device, exchange, log, result};
    try {
        if (request.options.as<TimedRun>())
            takeSamples(pad, inputs, context);
        else
            runFrames(pad, inputs, context);
    } catch (const InputError&) {
        if (context.instrument)
            exchange.announce({.text = "running the pad", .faults = context.instrument->faultsSoFar()});
        // The next pad must not be blamed for an overrun that this one did not get to report.
        const auto isDamaged = [&](const auto& entry) {
            return entry.second && !entry.second->inspectGuards(device.queue).empty();
        };
        if (std::ranges::any_of(device.allocations, isDamaged))
            device.allocations.clear();
        throw;
    }
    if (needsOnlyPreviews(request.options))
        return withPreviews(result, request.options);
    return result;
}

} // namespace kp
