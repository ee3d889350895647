#include "core/jobs/pads/OpenPad.h"

#include "core/data/Files.h"
#include "core/jobs/pads/Guesses.h"
#include "core/jobs/pads/PadEdits.h"
#include "core/jobs/pads/ProgramGaps.h"
#include "core/pad/guess/GuessedPad.h"
#include "core/pad/lua/LuaText.h"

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

/// Builds the program, with guesses for what it lacks if it must. Without a kernel, it does not count as built.
Outcome buildWithKernel(Runner& runner, Task& task, const Guessing& guessing, const JobControl& control)
{
    Outcome outcome = runner.build(task, control);
    const auto isUsable = [&](const Outcome& built) {
        return built.status == Status::Ok &&
               (guessing.kernel.isEmpty() ? !built.program->kernels.empty()
                                          : findNamed(built.program->kernels, guessing.kernel) != nullptr);
    };
    if (isUsable(outcome) || (outcome.status != Status::Ok && outcome.status != Status::BuildFailed))
        return outcome;
    const GapFilling filling{guessing.kernel, guessing.purpose == Guessing::Purpose::Keep};
    const auto text =
        guessing.purpose == Guessing::Purpose::Test ? std::nullopt : fillGaps(runner, task, filling, control);
    if (text && text != task.pad.text) {
        Task filled = task;
        filled.pad.text = *text;
        if (Outcome built = runner.build(filled, control); isUsable(built)) {
            task = filled;
            return built;
        }
    }
    if (outcome.status != Status::Ok)
        return outcome;
    recordFailure(outcome, [&] {
        const std::vector<KernelSignature>& kernels = outcome.program->kernels;
        throw InputError(kernels.empty() ? "there is no kernel to run; a kernel starts with 'kernel void'"
                                         : phrase("there is no kernel '%1'%2", guessing.kernel,
                                                  suggestion(guessing.kernel, namesOf(kernels))),
                         {outcome.files.value(0)});
    });
    return outcome;
}

/// What the trial of a pad that is to be kept has left open.
std::vector<Diagnostic> reportOn(const Outcome& trial)
{
    if (!trial.findings.empty())
        return {{Diagnostic::Severity::Warning, trial.place,
                 "the guess or the kernel is wrong, as a checked run shows: " + trial.message}};
    if (trial.result && trial.result->hasChangedNothing && trial.printed.isEmpty())
        return {{Diagnostic::Severity::Warning, {}, "with the guessed values, a run changes no data"}};
    if (trial.status != Status::Ok)
        return {{Diagnostic::Severity::Warning, {}, "the guess could not be tried: " + trial.message}};
    return {};
}

} // namespace

Outcome addGuessedLaunch(Runner& runner, Task& task, const Guessing& guessing, const JobControl& control)
{
    Outcome outcome;
    recordFailure(outcome, [&] {
        if (!guessing.kernel.isEmpty())
            chooseProgram(runner, task, guessing.kernel, control);
        outcome = buildWithKernel(runner, task, guessing, control);
        if (outcome.status != Status::Ok)
            return;
        const ProgramInfo& program = *outcome.program;
        const KernelSignature& kernel = guessing.kernel.isEmpty() ? firstKernel(task.pad.text, program)
                                                                  : *findNamed(program.kernels, guessing.kernel);
        if (const Place kernelPlace = program.mirror->placeOfSymbol(kernel.name); kernelPlace.isKnown())
            task.guessedFrom = kernelPlace;
        const Guesses guesses(runner, task, outcome.program, control);
        LaunchGuess guess = guesses.read(kernel);
        std::vector<Diagnostic> leftOpen;
        if (guessing.purpose == Guessing::Purpose::Keep || !guess.alternatives.empty()) {
            const Guesses::Tried tried = guesses.tryOut(kernel, guess);
            guess = tried.guess;
            if (guessing.purpose == Guessing::Purpose::Keep || !tried.outcome.findings.empty())
                leftOpen = reportOn(tried.outcome);
        }
        PadEditor pad(task.pad.text);
        addLaunch(pad, guess);
        task.pad.text = pad.text();
        task.doubts = doubtsIn(task.pad.text);
        task.doubts.insert(task.doubts.end(), leftOpen.begin(), leftOpen.end());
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
    Outcome outcome = guessing.wantsLaunch ? addGuessedLaunch(runner, task, guessing, control) : Outcome();
    task.pad.overrides = {overrides.params, overrides.files};
    if (guessing.wantsLaunch && outcome.status == Status::Ok) {
        PadEditor pad(task.pad.text);
        for (const auto& [name, data] : overrides.files.asKeyValueRange()) {
            if (pad.value({"images", padNameFor(name)}))
                fitImagesToPicture(pad, data);
        }
        task.pad.text = pad.text();
    }
    return outcome;
}

} // namespace kp
