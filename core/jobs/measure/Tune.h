#pragma once

#include "core/jobs/measure/Sampler.h"
#include "core/jobs/measure/TuneSpace.h"

namespace kp {

struct Variant {
    enum class Rank { Failed, Dropped, Slower, Tie, Best };

    Value params;
    Status status = Status::Ok;
    QString message; ///< why it does not count
    Timing timing;
    Rank rank = Rank::Failed;

    /// "best", "ties with the best", or the reason why it does not count.
    QString text() const;
};

struct TuneReport {
    std::vector<TuneSpace::Axis> axes;
    int launch = -1; ///< as for the space
    std::uint64_t spaceSize = 0;
    std::uint64_t excluded = 0; ///< by `where`, of those that were reached
    std::vector<Variant> variants;
    std::optional<Speedup> gain; ///< of the best, against the pad as it stands
    bool hasDeviceTimes = true;

    /// Null if none has passed.
    const Variant* best() const;
    QString summary() const;
};

struct TuneOptions {
    double budgetSeconds = 0; ///< after which no further variant is begun; 0 for none
    Animation animation;
    /// Called on the searching thread, whenever the report has grown.
    std::function<void(const TuneReport&)> onProgress;
    std::size_t mostTrials = SIZE_MAX;
};

/// Checks and times each variant, and then has the leaders race. The report keeps what was found when it is stopped.
Outcome tune(Runner& runner, const Task& task, const TuneOptions& options, const JobControl& control,
             TuneReport& report);

} // namespace kp
