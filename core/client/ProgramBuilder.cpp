#include "core/client/ProgramBuilder.h"

#include "core/client/FeatureAdvice.h"
#include "core/protocol/SpirV.h"

#include <QRegularExpression>

namespace kp {
namespace {

void sortAsInSource(std::vector<KernelSignature>& kernels, const QString& source)
{
    if (kernels.size() < 2)
        return;
    static const QRegularExpression commentOrHead(R"(//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+|\b(\w++)\s*+\([^;{}]*+\{)");
    QStringList defined;
    for (const auto& match : commentOrHead.globalMatch(source)) {
        static const QRegularExpression called(R"(\b(\w++)\s*+\()");
        for (const auto& name : called.globalMatch(match.hasCaptured(1) ? match.captured() : QString()))
            defined.append(name.captured(1));
    }
    std::ranges::stable_sort(kernels, {}, [&](const KernelSignature& kernel) {
        return static_cast<std::size_t>(defined.indexOf(kernel.name));
    });
}

/// An argument needs no layout if it is given as bytes, or is bound to a buffer of bytes.
QStringList neededTypeNames(KernelSignature kernel, const LaunchSpec& launch, const Pad& pad)
{
    for (std::size_t index = 0; index < kernel.args.size(); ++index) {
        Argument& argument = kernel.args[index];
        const Value& given = givenArgument(launch, argument, index);
        const MemorySpec* memory = findNamed(pad.memories, given ? given.text : argument.padName());
        const bool isPointer = argument.kind() == Argument::Kind::Buffer || argument.kind() == Argument::Kind::Local;
        if (isPointer ? given["null"] || given["bytes"] || (memory && memory->type.text == "uchar")
                      : given.keys == QStringList{"raw"} && given["raw"].isText())
            argument.typeName = "uchar";
    }
    return customTypeNames(kernel);
}

ProgramInfo compile(const AssembledProgram& program, const Target& target, bool wantsBinary, const JobControl& control,
                    Outcome& outcome)
{
    outcome.files = program.mirror.files();
    const DeviceDescription& device = target.device.description;
    if (isSpirV(program.text.binary) && !toToml(device.properties["CL_DEVICE_IL_VERSION"]).contains("SPIR-V"))
        throw Failure{Status::BuildFailed,
                      phrase("the program is SPIR-V, which %1 does not take; choose a device whose "
                             "CL_DEVICE_IL_VERSION names it, such as one of PoCL 7 or of Intel's CPU runtime",
                             device.name())};
    Answer answer = target.ask(BuildRequest{target.device.index, program.text, wantsBinary}, control);
    if (answer.hasDied) {
        outcome.rawLog = answer.errors;
        const QString death = answer.take<Failure>().message;
        throw Failure{Status::BuildFailed,
                      program.text.binary.isEmpty()
                          ? "the driver's compiler " + death
                          : phrase("the driver %1 on the binary, which is damaged or for another driver", death)};
    }
    const auto reply = answer.take<BuildReply>();
    program.mirror.throwIfUnreadableIn(reply.log);
    // Oclgrind names a missing function only on standard error.
    outcome.rawLog = reply.isBuilt ? reply.log : answer.errors + reply.log;
    outcome.diagnostics = program.mirror.diagnosticsIn(outcome.rawLog);
    if (!reply.isBuilt) {
        const auto error = std::ranges::find(outcome.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
        if (error == outcome.diagnostics.end())
            throw Failure{Status::BuildFailed, "the program does not build: " + reply.log.simplified().left(500)};
        addFeatureAdvice(*error, device, program.text.options);
        throw Failure{Status::BuildFailed, error->message, error->place};
    }
    ProgramInfo info{reply.kernels,
                     {},
                     program.mirror.wholeText(),
                     reply.binary,
                     reply.durationNs,
                     reply.wasCached,
                     std::make_shared<SourceMirror>(program.mirror),
                     program.text};
    sortAsInSource(info.kernels, info.source);
    return info;
}

} // namespace

void ProgramBuilder::resolveTypes(const Pad& pad, const Program& text, const Target& target, bool forRun,
                                  ProgramInfo& program, const JobControl& control, Outcome& outcome)
{
    QStringList all;
    std::vector<Value> needed;
    for (const KernelSignature& kernel : program.kernels)
        all += customTypeNames(kernel);
    bool isAnyLaunched = false;
    for (const LaunchSpec& launch : pad.launches) {
        const KernelSignature* kernel = findNamed(program.kernels, launch.kernel.text);
        isAnyLaunched |= kernel && !customTypeNames(*kernel).isEmpty();
        for (const QString& name : kernel ? neededTypeNames(*kernel, launch, pad) : QStringList())
            needed.push_back(Value::ofText(name, launch.kernel.place));
    }
    for (const MemorySpec& memory : pad.memories) {
        if (memory.type && !ElementType::builtIn(memory.type.text)) {
            needed.push_back(memory.type);
            all.append(memory.type.text);
        }
    }
    all.removeDuplicates();
    if (all.isEmpty() || (forRun && !isAnyLaunched && needed.empty()))
        return;

    const TypesReply reply = m_types.resolve(text, target, all, control);
    program.types = reply.types;
    resolveOpaqueTypes(program.kernels, program.types);
    for (const auto& [name, type] : program.types) {
        if (type->leaves.empty() && name != type->name && target.device.description.has(Quirk::KnowsImagesByTypeName))
            outcome.warn(phrase("this driver knows images and samplers by the name of their type, and crashes on or "
                                "misreads an argument of the typedef '%1'; write %2",
                                name, type->name));
    }
    const auto problemWith = [&](const QString& name) {
        return phrase("the type '%1' cannot be used: %2", name, reply.problems[name]);
    };
    for (const Value& name : needed) {
        if (forRun && reply.problems.contains(name.text))
            throw InputError(problemWith(name.text), name.place);
    }
    for (const QString& name : forRun ? QStringList() : reply.problems.keys())
        outcome.warn(problemWith(name));
}

AssembledProgram ProgramBuilder::assemble(const Task& task, const DeviceDescription& device, const JobControl& control)
{
    const Pad pad = task.pad.read();
    const BlobSource data = task.files.dataSource();
    Scope scope(pad, {.device = device.expressionTable(), .data = &data});
    return m_assembler.assemble(scope, task.files, device, control);
}

ProgramBuilder::Built ProgramBuilder::build(const Task& task, const Pad& pad, const Target& target, Purpose purpose,
                                            const Animation& animation, const JobControl& control, Outcome& outcome)
{
    const DeviceDescription& device = target.device.description;
    const bool isGuarded = purpose == Purpose::Build || purpose == Purpose::Run; // a run follows a build
    const bool isForRun = purpose == Purpose::Run || purpose == Purpose::BareRun;
    const BlobSource data = task.files.dataSource();
    ScopeInputs inputs{.device = device.expressionTable(), .animation = animation, .data = &data};
    Built built;
    // A define may depend on a buffer's size, and that on a type which only the built program tells.
    for (int round = 0; round < (dependsOnMemory(pad) ? 2 : 1); ++round) {
        Scope scope(pad, inputs);
        AssembledProgram assembled = m_assembler.assemble(scope, task.files, device, control);
        if (isGuarded && device.has(Quirk::ClipsToSubBuffer))
            assembled.text.options += " -cl-intel-greater-than-4GB-buffer-required";
        if (round > 0 && assembled.text == built.program)
            break;
        built.program = assembled.text;
        const auto info =
            std::make_shared<ProgramInfo>(compile(assembled, target, purpose == Purpose::Binary, control, outcome));
        outcome.program = info;
        outcome.files += pad.otherFiles();
        built.script = checkedScript(scope, task.files);
        resolveTypes(pad, built.program, target, isForRun, *info, control, outcome);
        inputs.isBuilt = true;
        inputs.kernels = info->kernels;
        inputs.types = info->types;
    }
    return built;
}

} // namespace kp
