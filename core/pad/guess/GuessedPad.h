#pragma once

#include "core/pad/PadEditor.h"
#include "core/pad/Signature.h"

namespace kp {

/// A pad with only a [program]. The paths are as the pad should have them.
QString padForSource(const QString& source, const QStringList& include = {},
                     const QMap<QString, QString>& defines = {});

/// The macros whose values are the params of their own names.
QStringList macroParamsOf(const Value& root);

/// Adds the launch after the others. Names that the pad already has are shared, not replaced.
void addLaunch(PadEditor& pad, const LaunchGuess& guess);

/// The same, with other names for some of the guess's buffers and images: those of the pad, or new ones.
void addLaunchWithNames(PadEditor& pad, const LaunchGuess& guess, const QMap<QString, QString>& names);

/// The name, or the same with the first number that makes it a free one.
QString freeNameIn(const Value& root, const QString& name);

/// Gives the launch the guess's kernel and sizes.
void setKernelAndSizes(PadEditor& pad, int index, const LaunchGuess& guess);

/// Puts the present local size in the place of `group` outside the launches. Call it before that may come to mean
/// another.
void pinGroupSize(PadEditor& pad);

/// A guessed size for data from a file: absent, but for what it must have in common with other data.
Value sizeForAnyFile(const QString& name, Value size);

/// Binds one argument to a new, guessed buffer, image or sampler, whatever it was bound to.
void bindAnew(PadEditor& pad, int index, const Argument& argument, const LaunchGuess& guess);

/// Adds guesses for the arguments that the launch does not bind, and drops `args` that the kernel no longer has.
/// `guess` is called only if something is missing.
void completeLaunch(PadEditor& pad, int index, const KernelSignature& kernel,
                    const std::function<LaunchGuess()>& guess);

/// Widens the guessed formats of integer images, if the picture's samples need that. Throws InputError.
void fitImagesToPicture(PadEditor& pad, const QString& file);

} // namespace kp
