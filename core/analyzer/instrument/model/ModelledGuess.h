#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// Guesses from the kernel's syntax tree; from its signature alone if Clang finds errors in the program.
LaunchGuess guessFromTree(const GuessRequest& request);

} // namespace kp
