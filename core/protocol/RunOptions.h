#pragma once

#include "core/pad/Scope.h"
#include "core/protocol/Profile.h"

#include <variant>

namespace kp {

/// With guard zones around the buffers.
struct PlainRun {};

/// Repeated for its times alone: with no guard zones, checks or results, and the inputs restored each time.
struct TimedRun {
    int samples = 1;
};

struct WatchedExpression {
    Place place;
    int lengthBytes = 0;
    // The Runner fills these in.
    QString text;
    std::optional<TypePtr> type;
    QStringList kernels; ///< those that can get there
};

/// Of a program that the instrumenter has made to record expressions, for each work-item.
struct WatchedRun {
    std::vector<WatchedExpression> expressions;
    int pass = 1;            ///< which of a work-item's evaluations, from 1; 0 for its last
    int run = 1;             ///< which of the launches that could get there, from 1
    std::uint64_t group = 0; ///< the one whose values are kept for all passes; x counts fastest
};

/// Of a program that the instrumenter has made to test its accesses and divisions.
struct CheckedRun {
    /// Also races, reads of what was never written, divergent barriers and undefined arithmetic.
    bool sanitizes = false;
    /// With `sanitizes`: only the first and the last group of each launch run.
    bool isQuick = false;
    CheckTable table; ///< the Runner fills it in, without the sites
};

/// Of a checked program that can also record the steps of one work-item, or search for the one to record. The run
/// ends as soon as that is done, and gives no buffers.
struct TracedRun {
    /// The one to record. Without it, the run looks for the last writer of `element`, or else for the first work-item
    /// that meets a breakpoint or makes a NaN.
    std::optional<ItemOfRun> item;
    std::optional<PadElement> element;
    std::vector<Breakpoint> breakpoints;
    bool marksNans = false;
    std::uint32_t mostSteps = 0;
    CheckedRun checks;
    QMap<QString, Reach> reach; ///< the Runner fills it in
};

/// Of a checked program that also counts what some groups of each launch do. Where nothing depends on the other groups,
/// they do not run, so the run gives no buffers.
struct ProfiledRun {
    int lanes = 32;
    /// In place of the counts.
    std::optional<TouchQuery> touches;
    // The Runner fills these in, without the sites.
    CheckedRun checks;
    ProfileTable table;
};

/// Lists all that a host program would do, from new memory without guard zones.
struct TranscribedRun {};

/// One buffer or image starts with the lowest bit of each number flipped, which shows what the run does not write.
struct FlippedRun {
    QString memory;
};

using RunMode =
    std::variant<PlainRun, TimedRun, WatchedRun, CheckedRun, TracedRun, ProfiledRun, TranscribedRun, FlippedRun>;

/// Those of a checked, traced or profiled run; else null. They are const if the mode is.
auto* checksOf(auto& mode)
{
    if (auto* traced = std::get_if<TracedRun>(&mode))
        return &traced->checks;
    if (auto* profiled = std::get_if<ProfiledRun>(&mode))
        return &profiled->checks;
    return std::get_if<CheckedRun>(&mode);
}

/// Which of the contents that were read back cross the link from a far machine. Small ones always do.
struct Sending {
    bool allWritten = true;
    QStringList names;
    /// Of the others, their statistics and first elements.
    bool wantsPreviews = false;
    /// The far machine keeps the others for Runner::fetch. If none of `names` exists, the main output is sent.
    bool keepsTheRest = false;
};

struct RunOptions {
    RunMode mode;
    /// Of the first frame. After frame 0, `keep` buffers go on from the engine's last run.
    Animation animation;
    int frames = 1;
    bool runsChecks = true;
    /// The buffers and images to read back, and to send whatever `sending` says; all if this is left out.
    std::optional<QStringList> wanted;
    /// Also give initial and expected contents, which only the window shows.
    bool wantsReferenceData = false;
    Sending sending;

    /// Null in another mode.
    template <class Mode>
    const Mode* as() const
    {
        return std::get_if<Mode>(&mode);
    }
    bool runsInPart() const { return as<TracedRun>() || as<ProfiledRun>(); }
    bool isChecked() const { return checksOf(mode) != nullptr; }
    bool isInstrumented() const { return as<WatchedRun>() || isChecked(); }
    bool hasGuardZones() const { return !as<TimedRun>() && !as<TranscribedRun>(); }
};

} // namespace kp
