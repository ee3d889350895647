#include "core/jobs/debug/Compiled.h"

#include "core/pad/PadEditor.h"

#include <QProcess>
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
     {"objdump -d --no-show-raw-insn", "llvm-objdump -d --no-show-raw-insn"},
     "binutils or llvm"},
    {"SPIR-V", "\x03\x02\x23\x07", false, {"spirv-dis"}, "spirv-tools"},
    {"LLVM IR", "BC\xC0\xDE", true, {"llvm-dis -o -"}, "llvm"},
};

QString disassembled(const QByteArray& code, const CodeForm& form)
{
    QTemporaryFile file;
    if (!file.open() || file.write(code) != code.size() || !file.flush())
        throw Failure{Status::RunFailed, "cannot write a temporary file: " + file.errorString()};
    for (const char* command : form.commands) {
        QStringList words = QString(command).split(' ') << file.fileName();
        const QString program = words.takeFirst();
        QProcess tool;
        tool.start(program, words);
        if (tool.waitForFinished(20'000) && tool.exitStatus() == QProcess::NormalExit && tool.exitCode() == 0)
            return QString::fromUtf8(tool.readAllStandardOutput()).replace(file.fileName(), "program");
    }
    return {};
}

/// PoCL's shared objects also hold the linker's start-up code.
QString withoutStartUpCode(const QString& listing)
{
    static const QRegularExpression boilerplate(
        R"(\A(Disassembly of|program:)|\A\w+ <(_init|_fini|\.plt.*|.*@plt.*|frame_dummy|(de)?register_tm_clones|__do_global_dtors_aux)>:)");
    QStringList parts = listing.trimmed().split("\n\n", Qt::SkipEmptyParts);
    parts.removeIf([](const QString& part) { return part.trimmed().contains(boilerplate); });
    return parts.join("\n\n");
}

void listCode(const QByteArray& binary, Compiled& compiled, const std::stop_token& stop)
{
    if (const QByteArray text = binary.left(binary.indexOf('\0')); text.size() + 8 > binary.size() && !text.isEmpty()) {
        compiled.form = text.contains(".target sm_") ? "PTX" : "The driver's text";
        compiled.listing = QString::fromUtf8(text);
        return;
    }
    compiled.form = phrase("The driver's binary of %1 is in no form that can be listed", bytesText(binary.size()));
    for (const CodeForm& form : codeForms) {
        for (qsizetype at = binary.indexOf(form.magic); at >= 0 && (at == 0 || !form.isWhole) && !stop.stop_requested();
             at = binary.indexOf(form.magic, at + 1)) {
            const QString part = withoutStartUpCode(disassembled(binary.mid(at), form));
            compiled.listing += part.isEmpty() ? part : part + "\n\n";
            compiled.form =
                compiled.listing.isEmpty()
                    ? phrase("%1 that no installed tool can list; try the package %2", form.name, form.package)
                    : form.name;
        }
        if (!compiled.listing.isEmpty())
            return;
    }
}

} // namespace

void readRegisterUse(const QString& log, Compiled::Kernel& kernel)
{
    const QString own =
        log.section(phrase("Compiling entry function '%1'", kernel.signature.name), 1).section("Compiling entry", 0, 0);
    if (const auto match = QRegularExpression(R"(Used (\d+) registers)").match(own); match.hasMatch())
        kernel.registers = match.captured(1).toInt();
    if (const auto match = QRegularExpression(R"((\d+) bytes spill stores)").match(own); match.hasMatch())
        kernel.spillBytes = match.captured(1).toInt();
}

Outcome inspectCompiled(Runner& runner, Task task, const JobControl& control, Compiled& compiled)
{
    const Device device = runner.deviceFor(task, control);
    if (device.description.extensions().contains("cl_nv_compiler_options")) {
        // A program from the driver's cache would come with an empty log.
        task.pad.overrides.defines["KERNELPAD_UNCACHED"] = QUuid::createUuid().toString(QUuid::Id128);
        const QString options = task.pad.read().program.options.text;
        PadEditor pad(task.pad.text);
        pad.set({"program", "options"}, Value::ofText(options + " -cl-nv-verbose"));
        task.pad.text = pad.text();
    }
    const Outcome outcome = runner.build(task, control, true);
    if (outcome.status != Status::Ok)
        return outcome;
    for (const KernelSignature& signature : outcome.program->kernels)
        readRegisterUse(outcome.rawLog, compiled.kernels.emplace_back(Compiled::Kernel{signature}));
    compiled.tellsLocalMemory = !device.description.has(Quirk::HidesLocalMemory);
    listCode(outcome.program->binary, compiled, control.stop);
    return outcome;
}

} // namespace kp
