#include "core/jobs/pads/OpenPad.h"

#include "core/data/Files.h"
#include "core/pad/guess/GuessedPad.h"

#include <QDir>

namespace kp {

PadSource loadPad(const QString& path, const Overrides& overrides)
{
    constexpr std::uint64_t maxPadBytes = 64 << 20;
    return {absolutePath(path), decodeText(readFile(path, maxPadBytes)), overrides};
}

PadSource programOnlyPad(const QString& source, const QString& padPath, const Overrides& overrides)
{
    const QDir folder = QFileInfo(padPath).absoluteDir();
    QStringList include;
    for (const QString& path : overrides.include)
        include.append(folder.relativeFilePath(path));
    return {absolutePath(padPath),
            padForSource(folder.relativeFilePath(absolutePath(source)), include, overrides.defines)};
}

namespace {

/// In a host file with several programs, names the one that has the kernel.
void chooseProgram(Runner& runner, Task& task, const QString& kernel, const JobControl& control)
{
    const SourceMirror mirror = runner.assemble(task, control).mirror;
    for (const HostProgram& program : mirror.choices()) {
        if (program.kernels.contains(kernel)) {
            PadEditor pad(task.pad.text);
            pad.set({"program", "embedded"}, Value::ofText(program.name));
            task.pad.text = pad.text();
            return;
        }
    }
}

} // namespace

Outcome addGuessedLaunch(Runner& runner, Task& task, const QString& kernel, const JobControl& control)
{
    Outcome outcome;
    if (!kernel.isEmpty())
        recordFailure(outcome, [&] { chooseProgram(runner, task, kernel, control); });
    if (outcome.status == Status::Ok)
        outcome = runner.build(task, control);
    if (outcome.status != Status::Ok)
        return outcome;
    recordFailure(outcome, [&] {
        const ProgramInfo& program = *outcome.program;
        const Place source{outcome.files.value(0)};
        if (program.kernels.empty())
            throw InputError("there is no kernel to run; a kernel starts with 'kernel void'", source);
        const KernelSignature* chosen =
            kernel.isEmpty() ? &program.kernels.front() : findNamed(program.kernels, kernel);
        if (!chosen)
            throw InputError(phrase("there is no kernel '%1'%2", kernel, suggestion(kernel, namesOf(program.kernels))),
                             source);
        PadEditor pad(task.pad.text);
        addLaunch(pad, guessLaunch(*chosen, program.types, program.source));
        task.pad.text = pad.text();
        if (const Place kernelPlace = program.mirror->placeOfSymbol(chosen->name); kernelPlace.isKnown())
            task.guessedFrom = kernelPlace;
    });
    return outcome;
}

Outcome openPad(Runner& runner, Task& task, const QString& file, const Guessing& guessing, const JobControl& control)
{
    const Overrides overrides = task.pad.overrides;
    QFile operand(file);
    openForReading(operand);
    const QString padPath = isPadPath(file) ? file : padPathFor(file);
    if (QFileInfo::exists(padPath)) {
        task.pad = loadPad(padPath, overrides);
        const auto isWanted = [&](const LaunchSpec& launch) { return launch.kernel.text == guessing.kernel; };
        if (guessing.wantsLaunch && !guessing.kernel.isEmpty() &&
            std::ranges::none_of(task.pad.read().launches, isWanted))
            throw InputError(
                phrase("--kernel is for a source without a pad, and %1 does not launch '%2'; write another pad with "
                       "'kernelpad init --kernel %2 -o PAD'",
                       padPath, guessing.kernel));
        return {};
    }
    task.pad = programOnlyPad(file, padPath, overrides);
    task.guessedFrom = {absolutePath(file)};
    if (!guessing.wantsLaunch && !guessing.kernel.isEmpty())
        chooseProgram(runner, task, guessing.kernel, control);
    Outcome outcome = guessing.wantsLaunch ? addGuessedLaunch(runner, task, guessing.kernel, control) : Outcome();
    task.pad.overrides = {overrides.params, overrides.files};
    return outcome;
}

} // namespace kp
