#include "core/jobs/OpenPad.h"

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

Outcome addGuessedLaunch(Runner& runner, Task& task, const QString& kernel, const Waiting& waiting)
{
    Outcome outcome = runner.build(task, waiting);
    if (outcome.status != Status::Ok)
        return outcome;
    capture(outcome, [&] {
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
    });
    return outcome;
}

} // namespace kp
