#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Throws InputError.
PadSource loadPad(const QString& path, const Overrides& overrides = {});

/// A pad at `padPath` that builds the source and launches nothing. It has the overrides' folders and defines in it.
PadSource programOnlyPad(const QString& source, const QString& padPath, const Overrides& overrides = {});

/// Builds a task with such a pad, and adds to it the guessed launch of a kernel: the named one, or else the first.
Outcome addGuessedLaunch(Runner& runner, Task& task, const QString& kernel, const JobControl& control = {});

/// What to do for a source that has no pad beside it.
struct Guessing {
    bool wantsLaunch = true;
    QString kernel; ///< empty for the first
};

/// Gives the task the pad for a file: the file itself, the pad beside a source, or else a guessed one. The task's
/// overrides stay in force. The outcome is that of the build for a guess. Throws InputError.
Outcome openPad(Runner& runner, Task& task, const QString& file, const Guessing& guessing,
                const JobControl& control = {});

} // namespace kp
