#pragma once

#include "core/pad/Signature.h"
#include "core/pad/guess/LaunchGuess.h"

namespace kp {

struct KernelModel;

LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types, const KernelModel& model,
                        const GuessChoices& choices);
/// For a kernel whose code cannot be read: from the names and types of its arguments alone.
LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types);

} // namespace kp
