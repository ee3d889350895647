#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Throws InputError.
PadSource loadPad(const QString& path, const Overrides& overrides = {});

/// A pad at `padPath` that builds the source and launches nothing. It has the overrides' folders and defines in it.
PadSource programOnlyPad(const QString& source, const QString& padPath, const Overrides& overrides = {});

/// What to do for a source that has no pad beside it.
struct Guessing {
    enum class Purpose {
        Test, ///< the program must build as it is
        Run,  ///< macros and files that it lacks are supplied
        Keep, ///< headers too, and the guess is tried even if there is no other
    };

    bool wantsLaunch = true;
    QString kernel; ///< empty for the first
    Purpose purpose = Purpose::Run;
};

/// Builds a task with such a pad, and adds to it the guessed launch of a kernel. Where the guess has alternatives, it
/// is first tried in checked runs. The task gets the doubts.
Outcome addGuessedLaunch(Runner& runner, Task& task, const Guessing& guessing, const JobControl& control = {});

/// Gives the task the pad for a file: the file itself, the pad beside a source, or else a guessed one. The task's
/// overrides stay in force. The outcome is that of the build for a guess. Throws InputError.
Outcome openPad(Runner& runner, Task& task, const QString& file, const Guessing& guessing,
                const JobControl& control = {});

} // namespace kp
