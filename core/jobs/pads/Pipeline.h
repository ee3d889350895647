#pragma once

#include "core/client/Outcome.h"
#include "core/pad/PadEditor.h"

namespace kp {

/// The buffers and images that one launch reads and writes, by the pad's names.
struct LaunchFlow {
    QStringList reads;
    QStringList writes;
};

/// One for each launch. `guesses` has, by kernel, what the code shows; for a kernel without one, `const` decides.
std::vector<LaunchFlow> flowsOf(const Value& root, const ProgramInfo& program,
                                const QMap<QString, LaunchGuess>& guesses);

/// Adds a launch that goes on from the last one: it reads what that has written, and writes to data of its own. Where
/// its arguments' names join it to that output already, they are left to do so.
void chainLaunch(PadEditor& pad, const LaunchGuess& guess, const ProgramInfo& program,
                 const std::vector<LaunchFlow>& flows);

/// What an animation would have to keep in order to move on from frame to frame.
struct FrameState {
    QStringList kept;
    QString fedBack; ///< the output that must be copied into the one that is kept; empty if that is written in place

    /// None is kept if the pad keeps something already, or if nothing would be of use.
    static FrameState missingIn(const Value& root, const std::vector<LaunchFlow>& flows, const RunResult& result);
    void addTo(PadEditor& pad) const;
};

/// Whether it names the time, the frame or the mouse, or has a kernel that takes them.
bool followsTime(const Value& root, const ProgramInfo* program);
bool keepsData(const Value& root);

/// As a script names it.
QString launchName(const Value& launch);
/// A script that does what the pad does without one.
QString scriptRunningEachLaunch(const Value& root);

/// Keeps the launches of a kernel as they are when it, or one of its arguments, gets another name.
void followRenaming(PadEditor& pad, const Renaming& renaming, const QString& newName);

} // namespace kp
