#pragma once

#include "core/data/Comparison.h"
#include "core/data/InputError.h"
#include "core/pad/SliderRange.h"

namespace kp {

/// The window holds as few copies as it can of a buffer or an image that is larger than this.
constexpr std::uint64_t hugeBytes = 512 << 20;

/// A buffer or an image after a run.
struct MemoryResult {
    QString name;
    bool isImage = false;
    bool isWritten = false; ///< bound where a kernel could change it, or changed by the script
    QString show;
    TypePtr type;
    Extent extent;
    Array contents; ///< null if it was not asked for
    Array initial;  ///< likewise, and for huge contents that are not zeros and have changed
    Extent initialExtent;
    QByteArray initialKey; ///< equal keys mean equal initial contents; empty for zeros
    Extent workGroup;      ///< of the last launch that could write it; a count of 0 if the driver chose
    QString origin;        ///< whose storage it has after the script's swaps

    // For what a debugging run adds.
    Array presence;  ///< a byte for each element, 0 where it has no value; null if all have one
    QString absence; ///< what that means: "never written"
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

struct Finding {
    QString kind; ///< "out_of_bounds"
    QString message;
    QString buffer;
    Place place;
    std::optional<std::int64_t> element;
    std::uint64_t repeats = 1;
};

struct CommandEvent {
    QString name;
    QString command; ///< kernel, write, fill, copy or read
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

struct RunResult {
    std::vector<MemoryResult> memories;
    std::vector<CheckResult> checks;
    std::vector<Finding> findings;
    std::vector<CommandEvent> events;
    std::uint64_t droppedEvents = 0;
    std::vector<LaunchTotal> launches;
    bool hasDeviceTimes = true;
    std::int64_t launchWallNs = 0; ///< from the first launch until the last has finished
    int recordableRuns = 0;        ///< the launches that could get to a watched expression
    QString device;
    std::vector<HostStep> transcript; ///< if it was asked for
    std::vector<SliderRange> sliders; ///< one for each param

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
