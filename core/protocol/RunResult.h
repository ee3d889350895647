#pragma once

#include "core/data/Comparison.h"
#include "core/data/Statistics.h"
#include "core/pad/Scope.h"
#include "core/pad/SliderRange.h"
#include "core/protocol/Profile.h"

namespace kp {

/// The window holds as few copies as it can of a buffer or an image that is larger than this.
constexpr std::uint64_t hugeBytes = 512 << 20;

/// A buffer or an image after a run.
struct MemoryResult {
    enum class Delivery : std::uint8_t {
        Sent,
        NotWanted,
        AsKnown,    ///< it still has initial contents that the client has, and which it fills in
        LeftBehind, ///< in the engine, or on a far machine
    };

    QString name;
    bool isImage = false;
    bool isWritten = false; ///< bound where a kernel could change it, or changed by the script
    QString show;
    TypePtr type;
    Extent extent;
    Array contents; ///< null if it was not asked for, or was left behind
    Array initial;  ///< likewise, and for huge contents that are not zeros and have changed
    Extent initialExtent;
    QByteArray initialKey; ///< equal keys mean equal initial contents; empty for zeros
    Extent workGroup;      ///< of the last launch that could write it; a count of 0 if the driver chose
    QString origin;        ///< whose storage it has after the script's swaps

    // For what a debugging run adds.
    Array presence;  ///< a byte for each element, 0 where it has no value; null if all have one
    QString absence; ///< what that means: "never written"

    Delivery delivery = Delivery::Sent;
    // The preview of contents that were left behind, if it was asked for.
    Statistics statistics;
    Array firstElements;

    bool isLeftBehind() const { return delivery == Delivery::LeftBehind; }
};

struct CheckResult {
    QString name;
    Place place;
    bool passed = false;
    QString message;
    // For a check of a buffer. Indices count from its start, and outside the checked range `expected` has its contents.
    QString memory;
    std::uint64_t start = 0;
    std::uint64_t count = 0;
    Tolerance tolerance;
    Comparison comparison;
    Array expected; ///< null if it was not asked for
};

enum class CommandKind : std::uint8_t { Kernel, Write, Fill, Copy, Read };
/// "kernel", "write" and so on.
QString commandName(CommandKind command);

struct CommandEvent {
    QString name;
    CommandKind command = CommandKind::Kernel;
    /// Queued, submitted, started and ended, from the first event on; nothing where the device's timer is unusable.
    std::optional<std::array<std::int64_t, 4>> timesNs;

    std::int64_t durationNs() const { return timesNs ? (*timesNs)[3] - (*timesNs)[2] : 0; }
};

/// All runs of one [[launch]].
struct LaunchTotal {
    QString name;
    bool isReference = false;
    std::uint64_t runs = 0;
    std::int64_t deviceNs = 0;
    double bytes = 0;
    double flops = 0;
    // Of its first run.
    Extent global;
    Extent local; ///< a count of 0 if the driver chose
    /// Its time in each sample: the device's, or the clock's where the device's timer is unusable.
    std::vector<std::int64_t> samplesNs;
};

/// One thing that a host program does to repeat a run, or an argument of a launch. Transcript.h lists the verbs.
struct HostStep {
    QString verb;
    QStringList names; ///< of objects that earlier steps have made, or of the one that this makes
    std::vector<std::vector<std::uint64_t>> numbers;
    QStringList words; ///< OpenCL's constants, without CL_
    Array data;
    std::vector<HostStep> arguments;
};

/// What was recorded of a watched expression. The values are among the result's memories, under these names.
struct WatchReport {
    QString title; ///< the expression, and its number if another reads the same
    Place place;
    int pass = 1;    ///< as it was asked for
    int runs = 0;    ///< the launches that could get there; nothing was recorded if they are too few
    ItemOfRun first; ///< of the recorded launch
    Extent local;
    WorkItem firstOfGroup{}; ///< of the group in the table
    std::uint64_t groups = 0;
    bool isTableCut = false;

    WorkItem itemInColumn(std::uint64_t column) const
    {
        const WorkItem within = local.coordinatesOf(column);
        return {firstOfGroup[0] + within[0], firstOfGroup[1] + within[1], firstOfGroup[2] + within[2]};
    }
    // A colon is in no buffer's name.
    QString valuesName() const { return "watch: " + title; }
    /// These two exist only if a work-item got there more than once.
    QString countsName() const { return "passes: " + title; }
    QString tableName() const { return "by pass: " + title; }
    QStringList names() const { return {valuesName(), countsName(), tableName()}; }
};

struct RunResult {
    std::vector<MemoryResult> memories;
    std::vector<CheckResult> checks;
    std::vector<Finding> findings;
    FaultReport faults; ///< of a checked run; the client makes findings of them
    std::vector<CommandEvent> events;
    std::uint64_t droppedEvents = 0;
    std::vector<LaunchTotal> launches;
    bool hasDeviceTimes = true;
    std::int64_t launchWallNs = 0;           ///< from the first launch until the last has finished
    std::vector<std::int64_t> wallSamplesNs; ///< the same, for each sample
    std::vector<WatchReport> watches;
    Trace trace;
    Profile profile;
    Animation animation; ///< of its last frame
    QString device;
    std::vector<HostStep> transcript; ///< if it was asked for
    std::vector<SliderRange> sliders; ///< one for each param
    QString machine;                  ///< empty for this one
    std::uint64_t keptAs = 0;         ///< the number under which a far machine keeps what it has left behind
    bool hasChangedNothing = false;   ///< all buffers and images were seen to be as they began

    /// The last buffer or image that the run wrote, or else the first. Null if there is none.
    const MemoryResult* mainOutput() const;

    /// The summed device time of the launches, references aside; the wall time without a usable timer.
    std::int64_t padTimeNs() const
    {
        std::int64_t total = 0;
        for (const LaunchTotal& launch : launches)
            total += launch.isReference ? 0 : launch.deviceNs;
        return hasDeviceTimes ? total : launchWallNs;
    }
};

} // namespace kp
