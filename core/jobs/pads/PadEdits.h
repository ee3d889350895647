#pragma once

#include "core/client/Runner.h"
#include "core/pad/PadEditor.h"

namespace kp {

// The changes to a pad that the window makes with one action.

/// How much of a pad that was never saved may change.
enum class AllowedChange {
    AddLaunch, ///< only if it has none, as the source may be half typed
    Tidy,      ///< its values stay and what is missing is guessed; it is replaced only for an altogether new kernel
    GuessAnew, ///< nothing in it is the user's
};

/// Gives the guess for a kernel. `isWholePad` says that nothing else will be left in the pad.
using GuessSource = std::function<LaunchGuess(const KernelSignature& kernel, bool isWholePad)>;

/// Makes such a pad fit the program again.
QString followProgram(const QString& text, const ProgramInfo& program, AllowedChange allowed, const GuessSource& guess);

/// Replaces all but the program, and the params that give its macros.
void guessAnew(PadEditor& pad, const LaunchGuess& guess);

/// The first of the program's kernels, but not one of a file that was added only for its functions.
const KernelSignature& firstKernel(const QString& padText, const ProgramInfo& program);

/// A buffer that no launch binds any more has no type, which would stop every run. It gets one if the pad still
/// refers to it or it has values, and is removed otherwise.
void settleUnboundBuffers(PadEditor& pad, const ProgramInfo& program);

/// Points a launch at another kernel, with guesses for its sizes and for the arguments that are new.
void changeKernel(PadEditor& pad, int launch, const KernelSignature& kernel, const ProgramInfo& program,
                  const LaunchGuess& guess);

/// Adds a check that the buffer or image holds these contents, in place of one that was made this way before. Large
/// contents go to a .npy file beside the pad. Throws InputError if that cannot be written.
void keepAsExpected(PadEditor& pad, const QString& padPath, const MemoryResult& memory);

/// How a pad should name a file: relative if it lies below the pad's folder or is near it.
QString pathForPad(const QString& file, const QString& padPath);

/// Rewrites each path in a pad that moves from `oldPath` to `newPath`. `renamed` has files that have moved too.
/// Absolute paths stay as they are, except at a pad's first saving, before which it had no folder that they could be
/// relative to.
void rebasePaths(PadEditor& pad, const QString& oldPath, const QString& newPath,
                 const QMap<QString, QString>& renamed = {}, bool isFirstSaving = false);

} // namespace kp
