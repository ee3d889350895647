#include "core/jobs/compiled/Compiled.h"

#include "core/client/SourceMirror.h"
#include "core/jobs/compiled/ExternalTool.h"
#include "core/jobs/compiled/OfflineCompilers.h"
#include "core/pad/PadEditor.h"

#include <QRegularExpression>
#include <QTemporaryFile>
#include <QUuid>

namespace kp {
namespace {

struct CodeForm {
    const char* name;
    const char* magic;
    bool isWhole;                      ///< else it may lie anywhere in the driver's own container
    std::vector<const char*> commands; ///< the first that works is taken
    const char* package;
};

const CodeForm codeForms[] = {
    {"Machine code",
     "\177ELF",
     false,
     {"objdump -d -l --no-show-raw-insn", "llvm-objdump -d -l --no-show-raw-insn"},
     "binutils or llvm"},
    {"SPIR-V", "\x03\x02\x23\x07", false, {"spirv-dis"}, "spirv-tools"},
    {"LLVM IR", "BC\xC0\xDE", true, {"llvm-dis -o -"}, "llvm"},
};

QString disassembled(const QByteArray& code, const CodeForm& form, const JobControl& control)
{
    QTemporaryFile file;
    if (!file.open() || file.write(code) != code.size() || !file.flush())
        throw Failure{Status::RunFailed, "cannot write a temporary file: " + file.errorString()};
    for (const char* command : form.commands) {
        ToolAnswer answer = runTool(QString(command).split(' ') << file.fileName(), {}, {}, control);
        if (answer.hasSucceeded)
            return answer.output.replace(file.fileName(), "program");
    }
    return {};
}

/// PoCL's shared objects also hold the linker's start-up code, and a copy of each kernel for other kinds of devices.
QString withoutStartUpCode(const QString& listing)
{
    static const QRegularExpression boilerplate(
        R"(\A(Disassembly of|program:)|\A\w+ <(_init|_fini|\.plt.*|.*@plt.*|frame_dummy|(de)?register_tm_clones|__do_global_dtors_aux|\w+_workgroup_fast)>:)");
    QStringList parts = listing.trimmed().split("\n\n", Qt::SkipEmptyParts);
    parts.removeIf([](const QString& part) { return part.trimmed().contains(boilerplate); });
    return parts.join("\n\n");
}

void listCode(const QByteArray& binary, const JobControl& control, Compiled& compiled)
{
    if (const QByteArray text = binary.left(binary.indexOf('\0')); text.size() + 8 > binary.size() && !text.isEmpty()) {
        compiled.form = text.contains(".target sm_") ? "PTX" : "The driver's text";
        compiled.listing = listingOfAssembly(QString::fromUtf8(text));
        return;
    }
    compiled.form = phrase("The driver's binary of %1 is in no form that can be listed", bytesText(binary.size()));
    for (const CodeForm& form : codeForms) {
        QString text;
        for (qsizetype at = binary.indexOf(form.magic); at >= 0 && (at == 0 || !form.isWhole);
             at = binary.indexOf(form.magic, at + 1)) {
            const QString part = withoutStartUpCode(disassembled(binary.mid(at), form, control));
            text += part.isEmpty() ? part : part + "\n\n";
            compiled.form = text.isEmpty() ? phrase("%1 that no installed tool can list; try the package %2", form.name,
                                                    form.package)
                                           : form.name;
        }
        compiled.listing = listingOfDisassembly(text);
        if (!text.isEmpty())
            return;
    }
}

Outcome inspectOnDevice(Runner& runner, Task task, const JobControl& control, Compiled& compiled)
{
    const DeviceDescription device = runner.deviceFor(task, control).description;
    const bool isNvidia = device.extensions().contains("cl_nv_compiler_options");
    if (isNvidia) // a program from the driver's cache would come with an empty log
        task.pad.overrides.defines["KERNELPAD_UNCACHED"] = QUuid::createUuid().toString(QUuid::Id128);
    if (isNvidia || device.has(Quirk::KeepsLinesInBinary)) {
        const QString options = task.pad.read().program.options.text;
        PadEditor pad(task.pad.text);
        pad.set({"program", "options"}, Value::ofText(options + (isNvidia ? " -cl-nv-verbose -nv-line-info" : " -g")));
        task.pad.text = pad.text();
    }
    Outcome outcome = runner.build(task, control, true);
    if (outcome.status != Status::Ok)
        return outcome;
    for (const KernelSignature& signature : outcome.program->kernels) {
        Compiled::Kernel kernel{signature.name, signature.workGroupSize, {}, signature.privateMemoryBytes};
        if (!device.has(Quirk::HidesLocalMemory) || signature.localMemoryBytes > 0)
            kernel.localBytes = signature.localMemoryBytes;
        readRegisterUse(outcome.rawLog, kernel);
        compiled.kernels.push_back(kernel);
    }
    listCode(outcome.program->binary, control.limitedTo(task.buildTimeoutSeconds), compiled);
    return outcome;
}

} // namespace

void readRegisterUse(const QString& log, Compiled::Kernel& kernel)
{
    const QString own =
        log.section(phrase("Compiling entry function '%1'", kernel.name), 1).section("Compiling entry", 0, 0);
    kernel.registers = numberIn(own, R"(Used (\d+) registers)");
    kernel.spillBytes = numberIn(own, R"((\d+) bytes spill stores)");
}

Outcome inspectCompiled(Runner& runner, const Task& task, const QString& target, const JobControl& control,
                        Compiled& compiled)
{
    Outcome outcome = target.isEmpty() ? inspectOnDevice(runner, task, control, compiled) : runner.build(task, control);
    if (outcome.status != Status::Ok && (target.isEmpty() || outcome.status != Status::BuildFailed))
        return outcome;
    // The device's own compiler need not know what the target's does.
    const AssembledProgram program = outcome.status == Status::Ok
                                         ? AssembledProgram{*outcome.program->mirror, outcome.program->text}
                                         : runner.assemble(task, control);
    if (!target.isEmpty()) {
        control.announce("compiling for " + target);
        const ToolAnswer answer =
            compileOffline(program.text, target, control.limitedTo(task.buildTimeoutSeconds), compiled);
        outcome = {
            .device = target, .diagnostics = program.mirror.diagnosticsIn(answer.errors), .rawLog = answer.errors};
        if (!answer.hasSucceeded) {
            const Diagnostic error = firstErrorIn(outcome.diagnostics, answer.errors);
            outcome.status = Status::BuildFailed;
            outcome.message = error.message;
            outcome.place = error.place;
        }
    }
    std::map<std::pair<QString, int>, Place> known;
    for (ListingLine& line : compiled.listing) {
        const auto [real, isNew] = known.try_emplace({line.place.file, line.place.line});
        if (isNew && line.place.line > 0) {
            if (const Place place = program.mirror.realPlace(line.place); place.file != line.place.file)
                real->second = place;
        }
        line.place = {real->second.file, real->second.line};
    }
    return outcome;
}

QStringList changesBetween(const Compiled& before, const Compiled& now)
{
    QStringList changes;
    const auto tell = [&](const QString& title, std::optional<std::uint64_t> old, std::optional<std::uint64_t> figure) {
        if (old && figure && old != figure)
            changes.append(phrase("%1: %2 → %3", title, *old, *figure));
    };
    tell("instructions", countInstructions(before.listing), countInstructions(now.listing));
    for (const Compiled::Kernel& kernel : now.kernels) {
        if (const Compiled::Kernel* old = findNamed(before.kernels, kernel.name)) {
            tell("registers of " + kernel.name, old->registers, kernel.registers);
            tell("spilled bytes of " + kernel.name, old->spillBytes, kernel.spillBytes);
            tell("local bytes of " + kernel.name, old->localBytes, kernel.localBytes);
        }
    }
    return changes;
}

} // namespace kp
