#include "core/client/Runner.h"

#include "core/pad/guess/KernelSketch.h"

#include <QRegularExpression>
#include <QUuid>

namespace kp {
namespace {

void sortAsInSource(std::vector<KernelSignature>& kernels, const QString& source)
{
    if (kernels.size() < 2)
        return;
    const QStringList defined = definedFunctions(tokenize(source));
    std::ranges::stable_sort(kernels, {}, [&](const KernelSignature& kernel) {
        return static_cast<std::size_t>(defined.indexOf(kernel.name));
    });
}

/// Says what to do where the device lacks the precision that the error is about.
void addPrecisionAdvice(Diagnostic& error, const DeviceDescription& device)
{
    for (const auto& [type, extension] : {std::pair{"double", "cl_khr_fp64"}, {"half", "cl_khr_fp16"}}) {
        if ((error.message.contains(extension) ||
             error.message.contains(QRegularExpression(phrase(R"('(__\w+ )?%1\d*\b)", type)))) &&
            !device.extensions().contains(extension))
            error.message += phrase("; this device has no %1 (%2), so use float or another device", type, extension);
    }
}

void judge(Outcome& outcome)
{
    const RunResult& result = *outcome.result;
    outcome.findings = result.findings;
    const auto failed = std::ranges::find(result.checks, false, &CheckResult::passed);
    if (!result.findings.empty()) {
        outcome.status = Status::Findings;
        outcome.message = result.findings.front().message;
        outcome.place = result.findings.front().place;
    } else if (failed != result.checks.end()) {
        outcome.status = Status::CheckFailed;
        outcome.message = phrase("check '%1' failed: %2", failed->name, failed->message);
        outcome.place = failed->place;
    }
}

} // namespace

const DeviceList& Runner::devices(const Waiting& waiting)
{
    return m_devices ? *m_devices : probeAgain(false, waiting);
}

const DeviceList& Runner::probeAgain(bool wantsImageFormats, const Waiting& waiting)
{
    m_warmLibrary.clear();
    return m_devices.emplace(m_engines.probe(wantsImageFormats, waiting.stop));
}

void Runner::warmUp(const QString& choice, const Waiting& waiting)
{
    Outcome ignored; // the next real request meets the same trouble, and reports it
    capture(ignored, [&] {
        const Device device = devices(waiting).choose(choice);
        if (m_warmLibrary == device.library && m_engines.isRunning(device.library))
            return;
        m_engines.keepOnly(device.library);
        // A program that the driver has in its cache would not load the compiler.
        const QByteArray source =
            "kernel void k" + QUuid::createUuid().toByteArray(QUuid::Id128) + "(global float *x) { x[0] = sin(x[1]); }";
        m_engines.engineFor(device.library).ask<BuildReply>(BuildRequest{device.index, {source}}, waiting);
        m_warmLibrary = device.library;
    });
}

ProgramInfo Runner::compile(const AssembledProgram& program, const Device& device, bool wantsBinary,
                            const Waiting& waiting, Outcome& outcome)
{
    outcome.files = program.mirror.files();
    if (!m_engines.isRunning(device.library))
        m_warmLibrary.clear();
    Helper& engine = m_engines.engineFor(device.library);
    BuildReply reply;
    try {
        reply = engine.ask<BuildReply>(BuildRequest{device.index, program.text, wantsBinary}, waiting);
    } catch (const Failure& failure) {
        if (failure.status != Status::Crashed)
            throw;
        outcome.rawLog = engine.errors.take();
        throw Failure{
            Status::BuildFailed,
            program.text.binary.isEmpty()
                ? "the driver's compiler " + failure.message
                : phrase("the driver %1 on the binary, which is damaged or for another driver", failure.message)};
    }
    // Oclgrind names a missing function only on standard error.
    outcome.rawLog = reply.isBuilt ? reply.log : engine.errors.take() + reply.log;
    outcome.diagnostics = program.mirror.diagnosticsIn(outcome.rawLog);
    if (!reply.isBuilt) {
        const auto error = std::ranges::find(outcome.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
        if (error == outcome.diagnostics.end())
            throw Failure{Status::BuildFailed, "the program does not build: " + reply.log.simplified().left(500)};
        addPrecisionAdvice(*error, device.description);
        throw Failure{Status::BuildFailed, error->message, error->place};
    }
    ProgramInfo info{reply.kernels,
                     {},
                     program.mirror.wholeText(),
                     reply.binary,
                     reply.durationNs,
                     reply.wasCached,
                     std::make_shared<SourceMirror>(program.mirror),
                     program.text.options};
    sortAsInSource(info.kernels, info.source);
    return info;
}

void Runner::resolveTypes(const Build& build, bool forRun, ProgramInfo& program, const Waiting& waiting,
                          Outcome& outcome)
{
    QStringList all;
    std::vector<Value> needed;
    for (const KernelSignature& kernel : program.kernels)
        all += customTypeNames(kernel);
    for (const LaunchSpec& launch : build.pad.launches) {
        const KernelSignature* kernel = findNamed(program.kernels, launch.kernel.text);
        for (const QString& name : kernel ? customTypeNames(*kernel) : QStringList())
            needed.push_back(Value::ofText(name, launch.kernel.place));
    }
    for (const MemorySpec& memory : build.pad.memories) {
        if (memory.type && !ElementType::builtIn(memory.type.text)) {
            needed.push_back(memory.type);
            all.append(memory.type.text);
        }
    }
    all.removeDuplicates();
    if (forRun ? needed.empty() : all.isEmpty())
        return;

    const TypesReply reply = m_types.resolve(build.text, build.device, all, waiting);
    program.types = reply.types;
    resolveOpaqueTypes(program.kernels, program.types);
    for (const auto& [name, type] : program.types) {
        if (type->leaves.empty() && name != type->name && build.device.platformName == "Portable Computing Language")
            outcome.diagnostics.push_back({Diagnostic::Severity::Warning,
                                           {},
                                           phrase("PoCL 3.1 knows images and samplers by the name of their type, and "
                                                  "crashes on or misreads an argument of the typedef '%1'; write %2",
                                                  name, type->name)});
    }
    const auto problemWith = [&](const QString& name) {
        return phrase("the type '%1' cannot be used: %2", name, reply.problems[name]);
    };
    for (const Value& name : needed) {
        if (forRun && reply.problems.contains(name.text))
            throw InputError(problemWith(name.text), name.place);
    }
    for (const QString& name : forRun ? QStringList() : reply.problems.keys())
        outcome.diagnostics.push_back({Diagnostic::Severity::Warning, {}, problemWith(name)});
}

Runner::Build Runner::prepare(const Task& task, const Animation& animation, bool forRun, bool wantsBinary,
                              const Waiting& waiting, Outcome& outcome)
{
    Build build{task.pad.read(), devices(waiting).choose(task.device)};
    outcome.device = build.device.description.name();
    m_engines.keepOnly(build.device.library);
    Surroundings surroundings{.device = build.device.description.expressionTable(), .animation = animation};

    // A define may depend on a buffer's size, and that on a type which only the built program tells.
    for (int round = 0; round < (dependsOnMemory(build.pad) ? 2 : 1); ++round) {
        Scope scope(build.pad, surroundings);
        const AssembledProgram assembled = assembleProgram(scope, task.unsaved, m_engines.folder());
        if (round > 0 && assembled.text == build.text)
            break;
        build.text = assembled.text;
        const auto program =
            std::make_shared<ProgramInfo>(compile(assembled, build.device, wantsBinary, waiting, outcome));
        outcome.program = program;
        outcome.files += build.pad.otherFiles();
        build.script = checkedScript(scope, task.unsaved);
        resolveTypes(build, forRun, *program, waiting, outcome);
        surroundings.isBuilt = true;
        surroundings.kernels = program->kernels;
        surroundings.types = program->types;
    }
    return build;
}

Outcome Runner::build(const Task& task, const Waiting& waiting, bool wantsBinary)
{
    Outcome outcome;
    capture(outcome, [&] { prepare(task, {}, false, wantsBinary, waiting, outcome); });
    return outcome;
}

Recording Runner::instrument(Build& build, const ProgramInfo& program, const Watch& watch, const Waiting& waiting)
{
    const CodeRequest request{CodeRequest::Topic::Instrumentation, build.text, build.device.description,
                              program.mirror->mirrorPlace(watch.place), watch.lengthBytes};
    const auto reply = m_engines.analyzer().ask<CodeReply>(request, waiting);
    build.text = reply.instrumented;
    const auto built = m_engines.engineFor(build.device.library)
                           .ask<BuildReply>(BuildRequest{build.device.index, build.text}, waiting);
    if (!built.isBuilt) {
        const std::vector<Diagnostic> errors = parseBuildLog(built.log);
        const auto first = std::ranges::find(errors, Diagnostic::Severity::Error, &Diagnostic::severity);
        throw InputError(phrase("'%1' cannot be watched here; of the instrumented copy, the compiler says: %2",
                                reply.recording->name,
                                first == errors.end() ? built.log.simplified().left(300) : first->message));
    }
    return {reply.recording->name, reply.recording->type, watch.pass, watch.run};
}

Outcome Runner::run(const Task& task, const RunOptions& options, const Waiting& waiting)
{
    return execute(task, options, nullptr, waiting);
}

Outcome Runner::watch(const Task& task, const Watch& watch, const Waiting& waiting)
{
    return execute(task, {.wantsReferenceData = true}, &watch, waiting);
}

Outcome Runner::execute(const Task& task, RunOptions options, const Watch* watch, const Waiting& waiting)
{
    Outcome outcome;
    Helper* engine = nullptr;
    capture(outcome, [&] {
        Build build = prepare(task, options.animation, true, false, waiting, outcome);
        if (watch)
            options.recording = instrument(build, *outcome.program, *watch, waiting);
        RunRequest request{build.device.index, build.text, task.pad, build.script, outcome.program->types, options};
        if (build.pad.launches.empty() && !request.script && build.pad.memories.empty())
            throw InputError("the pad has nothing to run: add a [[launch]] with a kernel and a global size",
                             {build.pad.path});
        request.knownInitials = m_initials.keys();

        Waiting limited = waiting;
        if (task.timeoutSeconds > 0)
            limited.deadline.setRemainingTime(static_cast<qint64>(std::min(task.timeoutSeconds, 1e9) * 1000) + 1);
        engine = &m_engines.engineFor(build.device.library);
        auto result = std::make_shared<RunResult>(engine->ask<RunResult>(request, limited));
        if (options.wantsReferenceData)
            m_initials.supply(*result);
        outcome.result = result;
        judge(outcome);
    });
    if (!engine)
        return outcome;

    outcome.printed = engine->output.take();
    outcome.driverErrors = engine->errors.take();
    if (outcome.status == Status::TimedOut)
        outcome.message = phrase("the run %1, after %2 s; look for an endless loop, or allow more with --timeout",
                                 outcome.message, task.timeoutSeconds);
    if (outcome.status == Status::Crashed && outcome.message.startsWith("crashed"))
        outcome.message =
            phrase("the run %1; the usual cause is %2", outcome.message,
                   engine->activity == Activity::preparingData ? "too little memory" : "an index outside a buffer");
    // A kernel that wrote where it should not may have damaged the engine, and a failed one spoils a GPU's context.
    if (outcome.status == Status::Findings || outcome.status == Status::RunFailed)
        engine->end();
    return outcome;
}

Peaks Runner::measure(const Device& device, const Waiting& waiting)
{
    return m_engines.engineFor(device.library).ask<Peaks>(MeasureRequest{device.index}, waiting);
}

} // namespace kp
