#pragma once

#include "core/jobs/measure/OutputDifference.h"
#include "core/jobs/measure/Sampler.h"

namespace kp {

struct BenchOptions {
    double seconds = 5; ///< for sampling; exceeded only to get the fewest samples that mean anything
    Animation animation;
    /// Ends the sampling after the present batch, and so leaves the engine running.
    std::stop_token yield;
};

struct BenchReport {
    struct Launch {
        LaunchTotal total; ///< its `deviceNs` is the median
        Timing timing;
        // Where the pad does not give them.
        bool areBytesCounted = false;
        bool areFlopsCounted = false;

        double gbPerS() const { return total.bytes / timing.medianNs(); }
        double gflopPerS() const { return total.flops / timing.medianNs(); }
    };

    std::vector<Launch> launches;
    Timing timing; ///< of all of them together
    Timing wallTiming;
    QString countingNote; ///< what counted work means, or why there is none
    bool hasDeviceTimes = true;
    std::optional<Peaks> peaks; ///< if the device has been measured

    // Against another pad.
    std::optional<Speedup> speedup;
    Timing otherTiming;
    OutputDifference difference;

    /// "same output, 1.31× faster", or else "median 1.2 ms ± 2%".
    QString summary() const;
};

// Both first run the pad with its guards and checks, and give that outcome. A failed check does not prevent the timing.
Outcome bench(Runner& runner, const Task& task, const BenchOptions& options, const JobControl& control,
              BenchReport& report);
Outcome benchAgainst(Runner& runner, const Task& task, const Task& other, const BenchOptions& options,
                     const JobControl& control, BenchReport& report);

/// Only the timing of two pads that are known to run, in turn. Throws Failure.
void raceAgainst(Runner& runner, const Task& task, const Task& other, const BenchOptions& options,
                 const JobControl& control, BenchReport& report);

/// Fills in the bytes and the flops that the pad does not give, from a profile. Throws Failure if it is stopped.
void countWork(Runner& runner, const Task& task, const Animation& animation, const JobControl& control,
               BenchReport& report);

/// Whether a run's result is fit to be timed.
inline bool ranWell(const Outcome& outcome)
{
    return outcome.status == Status::Ok || outcome.status == Status::CheckFailed;
}

} // namespace kp
