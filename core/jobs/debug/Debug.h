#pragma once

#include "core/client/Runner.h"
#include "core/client/trace/Recording.h"

namespace kp {

struct Debugged {
    Outcome outcome; ///< with the recording, and without a result
    /// The step that has written the element, met a breakpoint or made the NaN.
    std::optional<std::size_t> stop;
    QString summary; ///< what was found; a clean outcome has it as its message
    QStringList warnings;
    /// Records the same work-item again.
    RunOptions options;
};

/// Records the work-item that the options' TracedRun names. If it names none, that is searched for first.
Debugged debug(Runner& runner, const Task& task, RunOptions options, const JobControl& control);

/// What a later frame has kept on the device is not there for a run in part, so such an animation starts again. Gives a
/// warning if it does.
QString rewindIfKeeping(const Pad& pad, RunOptions& options);

/// The step that a finding of this work-item is about, or else the first on its line.
std::optional<std::size_t> stepOfFinding(const Recording& recording, const Finding& finding);
/// Whether only a run with Sanitize's checks meets such a finding again.
bool needsSanitize(Finding::Kind kind);

/// One to three whole numbers, as in "3,4" or "(3, 4)". Empty if the text is anything else.
std::vector<std::uint64_t> coordinatesIn(QString text);

} // namespace kp
