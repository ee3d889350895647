#include "core/jobs/pads/Guesses.h"

#include "core/jobs/pads/PadEdits.h"
#include "core/pad/guess/Guess.h"
#include "core/pad/guess/GuessedPad.h"

#include <set>

namespace kp {
namespace {

constexpr double secondsToRead = 20;
/// Some drivers compile a kernel at its first launch.
constexpr double secondsPerTrial = 25;
constexpr auto timeForTrials = std::chrono::seconds(24);
constexpr int mostTrials = 32;

/// What went wrong in a trial.
struct Trouble {
    explicit Trouble(const Outcome& outcome)
        : hasFailed(outcome.status != Status::Ok && outcome.status != Status::Findings),
          isIdle(outcome.result && outcome.result->hasChangedNothing && outcome.printed.isEmpty())
    {
        for (const Finding& finding : outcome.findings)
            findings.emplace(finding.kind, finding.buffer);
    }

    bool isNone() const { return !hasFailed && !isIdle && findings.empty(); }
    /// A kernel that does nothing has no findings, and is no better for that.
    auto weight() const { return std::tuple(hasFailed, isIdle && findings.empty(), findings.size()); }

    bool mayBeMendedBy(const LaunchGuess::Alternative& alternative, const LaunchGuess& guess) const
    {
        const bool movesAll = alternative.memories.contains("*");
        if (hasFailed || (isIdle && findings.empty()))
            return alternative.changesFlow || alternative.changesArithmetic || (hasFailed && movesAll);
        return std::ranges::any_of(findings, [&](const auto& finding) {
            const auto& [kind, memory] = finding;
            if (kind == Finding::Kind::DivisionByZero || kind == Finding::Kind::SignedOverflow ||
                kind == Finding::Kind::BadConversion)
                return alternative.changesArithmetic;
            const bool isArgument = std::ranges::any_of(guess.bindings, [&](const LaunchGuess::Binding& binding) {
                return binding.path.value(1, binding.argument) == finding.second;
            });
            return movesAll || alternative.memories.contains(memory) || (!isArgument && alternative.changesFlow);
        });
    }

    bool hasFailed;
    bool isIdle;
    std::set<std::pair<Finding::Kind, QString>> findings;
};

} // namespace

Guesses::Guesses(Runner& runner, Task task, std::shared_ptr<const ProgramInfo> program, JobControl control)
    : m_runner(runner), m_task(std::move(task)), m_program(std::move(program)), m_control(std::move(control))
{
}

LaunchGuess Guesses::read(const KernelSignature& kernel, const GuessChoices& choices) const
{
    if (m_program->text.binary.isEmpty()) {
        const GuessRequest request{m_program->text,  m_runner.deviceFor(m_task, m_control).description,   kernel,
                                   m_program->types, macroParamsOf(PadEditor(m_task.pad.text).value({})), choices};
        try {
            return m_runner.askAnalyzer(request, m_control.limitedTo(secondsToRead)).take<LaunchGuess>();
        } catch (const Failure& failure) {
            if (failure.status == Status::Stopped)
                throw;
        }
    }
    return guessLaunch(kernel, m_program->types);
}

LaunchGuess Guesses::recallOrTry(const KernelSignature& kernel, Lessons& lessons, bool mayRun) const
{
    LaunchGuess first = read(kernel);
    if (first.alternatives.empty())
        return first;
    const QString untried = padWith(first);
    // An edit may have mended the kernel, so a choice that was forced on it is tried again.
    const QString exact = untried + hashOf(m_program->source.toUtf8());
    if (lessons.contains(untried) && (!mayRun || lessons[untried].isEmpty() || lessons.contains(exact)))
        return lessons[untried].isEmpty() ? first : read(kernel, lessons[untried]);
    if (!mayRun)
        return first;
    const Tried tried = tryOut(kernel, first);
    lessons[untried] = lessons[exact] = tried.choices;
    return tried.guess;
}

QString Guesses::padWith(const LaunchGuess& guess) const
{
    PadEditor pad(m_task.pad.text);
    guessAnew(pad, guess);
    return pad.text();
}

Outcome Guesses::runChecked(const LaunchGuess& guess) const
{
    Task task = m_task;
    task.pad.text = padWith(guess);
    task.timeoutSeconds = task.timeoutSeconds > 0 ? std::min(task.timeoutSeconds, secondsPerTrial) : secondsPerTrial;
    task.buildTimeoutSeconds = std::min(task.buildTimeoutSeconds, secondsPerTrial);
    m_control.announce("trying the guessed launch");
    Outcome outcome = m_runner.run(task, {.mode = CheckedRun{.sanitizes = true}, .wanted = QStringList()},
                                   {.stop = m_control.stop, .deadline = m_control.deadline});
    if (m_control.stop.stop_requested())
        throw Failure{Status::Stopped, "stopped"};
    return outcome;
}

Guesses::Tried Guesses::tryOut(const KernelSignature& kernel, const LaunchGuess& first) const
{
    const QDeadlineTimer end(timeForTrials);
    const Tried original{first, {}, runChecked(first)};
    if (original.outcome.status == Status::BuildFailed) // it cannot be checked, whatever the launch
        return original;
    Tried best = original;
    QStringList seen{padWith(first)};
    for (std::size_t next = 0; next < best.guess.alternatives.size() && seen.size() < mostTrials; ++next) {
        const Trouble trouble(best.outcome);
        if (trouble.isNone() || end.hasExpired())
            break;
        if (!trouble.mayBeMendedBy(best.guess.alternatives[next], best.guess))
            continue;
        Tried other{{}, best.choices, {}};
        other.choices.insert(best.guess.alternatives[next].choices);
        other.guess = read(kernel, other.choices);
        if (seen.contains(padWith(other.guess)))
            continue;
        seen.append(padWith(other.guess));
        other.outcome = runChecked(other.guess);
        if (Trouble(other.outcome).weight() < trouble.weight()) {
            best = other;
            next = -1;
        }
    }
    // Odd values that only make the findings fewer are no better than the plain ones.
    const bool hadFindings = !original.outcome.findings.empty() && original.outcome.result;
    return hadFindings && !Trouble(best.outcome).isNone() ? original : best;
}

std::vector<Diagnostic> doubtsIn(const QString& padText)
{
    std::vector<Diagnostic> doubts;
    const Value root = PadEditor(padText).value({});
    const QMap<KeyPath, GuessNote> notes = guessNotesIn(padText);
    for (const auto& [path, note] : notes.asKeyValueRange()) {
        if (!note.isDoubtful)
            continue;
        const bool isOfMemory = path.front() == "buffers" || path.front() == "images";
        const bool isOfProgram = path.front() == "program" || macroParamsOf(root).contains(path.back());
        doubts.push_back({isOfProgram ? Diagnostic::Severity::Warning : Diagnostic::Severity::Note,
                          {},
                          phrase("guessed %1 = %2: %3", isOfMemory ? path.mid(1).join('.') : path.back(),
                                 toToml(valueAt(root, path)), note.reason)});
    }
    return doubts;
}

} // namespace kp
