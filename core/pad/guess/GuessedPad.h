#pragma once

#include "core/pad/PadEditor.h"
#include "core/pad/guess/Guess.h"

namespace kp {

/// A pad with only a [program]. The paths are as the pad should have them.
QString padForSource(const QString& source, const QStringList& include = {},
                     const QMap<QString, QString>& defines = {});

/// Adds the launch after the others. Names that the pad already has are shared, not replaced.
void addLaunch(PadEditor& pad, const LaunchGuess& guess);

/// Binds one argument to a new, guessed buffer, image or sampler, whatever it was bound to.
void bindAnew(PadEditor& pad, int index, const Argument& argument, const LaunchGuess& guess);

/// Adds guesses for the arguments that the launch does not bind, and drops `args` that the kernel no longer has.
void completeLaunch(PadEditor& pad, int index, const KernelSignature& kernel, const LaunchGuess& guess);

} // namespace kp
