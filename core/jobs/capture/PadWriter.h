#pragma once

#include "core/client/Runner.h"

namespace kp {

class PadFolder;
struct RecordedLaunch;

/// What has become of a launch that was to be saved.
struct SavedPad {
    /// How the pad's own run compares with the recorded output.
    enum class Replay { NotTried, Same, Varies, Differs, Failed };

    QString path;   ///< empty if there is no pad
    QString remark; ///< the reason for that, or what a user of the pad should know
    Replay replay = Replay::NotTried;

    /// "same", "varies", "differs" or "failed"; empty if it was not tried.
    QString replayName() const;
};

/// Writes the launch as a pad, with all that it needs. If its output is known, the pad is run on the device of that
/// name, or else on `fallbackDevice`. Throws Failure only if it is stopped.
SavedPad writePad(const RecordedLaunch& launch, PadFolder& folder, Runner& runner, const QString& fallbackDevice,
                  const JobControl& control);

} // namespace kp
