#include "core/engine/PadRun.h"

#include "core/engine/AddressNotes.h"
#include "core/engine/Checks.h"
#include "core/engine/HostCommands.h"
#include "core/engine/Launcher.h"
#include "core/engine/Recorder.h"
#include "core/pad/lua/Interpreter.h"

#include <QElapsedTimer>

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
    std::optional<Recorder> recorder;
};

/// One run of the pad, which is one frame of an animation or one sample.
class Frame {
public:
    Frame(const Pad& pad, const Surroundings& surroundings, RunContext& context)
        : m_request(context.request), m_exchange(context.exchange), m_log(context.log), m_result(context.result),
          m_scope(pad, surroundings), m_addresses(context.device)
    {
        for (int index = 0; index < std::ssize(pad.launches); ++index)
            m_launchers.emplace_back(index, m_scope, context.program, context.device,
                                     context.recorder ? &*context.recorder : nullptr);
        announce(Activity::preparingData);
        // Now, while a param that reads a buffer still sees its initial contents.
        m_result.sliders.clear();
        for (const ParamSpec& param : pad.params) {
            m_scope.lookup(param.name);
            m_result.sliders.push_back(SliderRange::of(param, m_scope));
        }
        m_memory.emplace(m_scope, context.device, m_log, m_request.options);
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
    }

    void finish()
    {
        m_exchange.announce("reading the results");
        m_result.memories = m_memory->readBack(m_request, m_exchange.memory);
        for (const CheckSpec& check : m_request.options.runsChecks ? m_scope.pad().checks : std::vector<CheckSpec>()) {
            m_exchange.announce(phrase("evaluating the check '%1'", check.name));
            CheckResult result = runCheck(check, m_scope);
            if (!m_request.options.wantsReferenceData)
                result.expected = {};
            m_result.checks.push_back(std::move(result));
        }
        m_log.finish();
    }

private:
    bool isSample() const { return m_request.options.samples > 0; }

    /// Not for samples: waking the client would take a core from the kernel.
    void announce(const QString& activity) const
    {
        if (!isSample())
            m_exchange.announce(activity);
    }

    void sample(Launcher& launcher, const Value& extra, LaunchTotal& total)
    {
        if (total.isReference && !m_request.script) // a script might depend on what it computes
            return;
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
        if (isSample())
            return sample(launcher, extra, m_result.launches[index]);
        const bool isFirst = m_started.insert(index).second;
        if (isFirst) {
            inspectRepeats();
            m_exchange.announce(phrase("running the launch '%1'", spec.name));
        } else if (!m_repeated.contains(spec.name)) {
            m_repeated.append(spec.name);
        }
        if (m_request.options.isSanitizing) {
            m_log.finish();
            m_addresses.writeBefore(static_cast<int>(index), m_scope);
        }
        launcher.enqueue(extra, m_log, m_result.launches[index]);
        if (isFirst) {
            m_memory->inspectGuards(phrase("launch '%1'", spec.name), spec.place, m_result.findings);
            if (m_request.script)
                m_exchange.announce("running the script and its launches");
        }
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
        announce("running the script");
        m_scope.interpreter().runScript(*m_request.script, host);
        inspectRepeats();
        m_log.finish();
    }

    const RunRequest& m_request;
    Exchange& m_exchange;
    EventLog& m_log;
    RunResult& m_result;
    std::optional<RunMemory> m_memory; // declared first: a script's finalisers may use it while the scope ends
    Scope m_scope;
    std::vector<Launcher> m_launchers;
    std::set<std::size_t> m_started;
    QStringList m_repeated;
    AddressNotes m_addresses;
};

void takeSamples(const Pad& pad, const Surroundings& surroundings, RunContext& context)
{
    // So that the first sample already knows whether the timer is usable.
    const cl::Buffer scratch(context.device.context, CL_MEM_READ_WRITE, 4);
    context.log.queue().enqueueFillBuffer(scratch, cl_int{}, 0, 4, nullptr, context.log.add({}, "fill"));
    context.log.finish();
    for (int sample = 0; sample < context.request.options.samples; ++sample) {
        for (LaunchTotal& launch : context.result.launches)
            launch = {.name = launch.name, .isReference = launch.isReference, .samplesNs = std::move(launch.samplesNs)};
        Frame(pad, surroundings, context).launch();
        for (LaunchTotal& launch : context.result.launches)
            launch.samplesNs.push_back(launch.deviceNs);
        context.result.events.clear();
    }
}

} // namespace

RunResult runPad(const RunRequest& request, DeviceState& device, Exchange& exchange)
{
    const Pad pad = request.pad.read();
    BuiltProgram& program = device.programs.get(request.program);
    Surroundings surroundings{device.description.expressionTable(),
                              true,
                              program.reply.kernels,
                              request.types,
                              request.options.animation,
                              &device.contents,
                              false};
    resolveOpaqueTypes(surroundings.kernels, request.types);
    for (KernelSignature& kernel : surroundings.kernels)
        std::erase_if(kernel.args, [](const Argument& argument) { return argument.name == Recording::argument; });

    RunResult result{.device = device.description.name()};
    for (const LaunchSpec& launch : pad.launches)
        result.launches.push_back({launch.name, launch.isReference});
    if (request.options.wantsTranscript)
        device.allocations.clear();
    EventLog log(device.queue, result, request.options.wantsTranscript);
    RunContext context{request, program, device, exchange, log, result};
    if (request.options.samples > 0) {
        takeSamples(pad, surroundings, context);
        return result;
    }
    if (request.options.recording)
        context.recorder.emplace(*request.options.recording, device);
    for (int index = 0; index < request.options.frames; ++index) {
        surroundings.animation.frame = request.options.animation.frame + index;
        surroundings.animation.timeSeconds = request.options.animation.timeSeconds + index / framesPerSecond;
        Frame frame(pad, surroundings, context);
        frame.launch();
        if (index + 1 == request.options.frames)
            frame.finish();
    }
    if (context.recorder)
        context.recorder->addTo(result);
    return result;
}

} // namespace kp
