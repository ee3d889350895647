#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Guesses launches for the kernels of a task's built program. Calls throw Failure only if they are stopped.
class Guesses {
public:
    /// The choices that trials have led to, by the pad that was guessed without any.
    using Lessons = QMap<QString, GuessChoices>;

    Guesses(Runner& runner, Task task, std::shared_ptr<const ProgramInfo> program, JobControl control);

    /// From the kernel's code alone: nothing is run.
    LaunchGuess read(const KernelSignature& kernel, const GuessChoices& choices = {}) const;
    /// As an earlier trial has left it. If there was none and the guess has alternatives, `mayRun` makes one.
    LaunchGuess recallOrTry(const KernelSignature& kernel, Lessons& lessons, bool mayRun) const;

    struct Tried {
        LaunchGuess guess;
        GuessChoices choices;
        Outcome outcome; ///< of its checked run
    };
    /// Runs the guess with all checks, and then those alternatives that bear on what went wrong.
    Tried tryOut(const KernelSignature& kernel, const LaunchGuess& first) const;

private:
    QString padWith(const LaunchGuess& guess) const;
    Outcome runChecked(const LaunchGuess& guess) const;

    Runner& m_runner;
    Task m_task;
    std::shared_ptr<const ProgramInfo> m_program;
    JobControl m_control;
};

/// The doubtful guesses in a pad, as messages.
std::vector<Diagnostic> doubtsIn(const QString& padText);

} // namespace kp
