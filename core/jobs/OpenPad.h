#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Throws InputError.
PadSource loadPad(const QString& path, const Overrides& overrides = {});

/// A pad at `padPath` that builds the source and launches nothing. It has the overrides' folders and defines in it.
PadSource programOnlyPad(const QString& source, const QString& padPath, const Overrides& overrides = {});

/// Builds a task with such a pad, and adds to it the guessed launch of a kernel: the named one, or else the first.
Outcome addGuessedLaunch(Runner& runner, Task& task, const QString& kernel, const Waiting& waiting = {});

} // namespace kp
