#pragma once

#include "core/client/Runner.h"
#include "core/jobs/profile/ProfileReport.h"

namespace kp {

struct ProfileOptions {
    RunOptions run; ///< its frames and its animation count
    int lanes = 0;  ///< 0 for the GPU's own width where that is known, and else 32
};

/// Counts what the pad's launches do. The outcome has no result; the report has launches if the run got to its end.
Outcome profile(Runner& runner, const Task& task, const ProfileOptions& options, const JobControl& control,
                ProfileReport& report);

/// The elements of an object that a work-item or a group touches.
struct Touches {
    CheckedObject object;
    Array marks; ///< a byte for each element, with Profile's bits; null if the run did not get there

    struct Range {
        std::uint64_t first = 0;
        std::uint64_t count = 0;
    };
    /// Of the elements that have all those bits.
    std::vector<Range> rangesWith(std::uint8_t bits) const;
    /// "reads 3 elements (4 to 6) and writes none"
    QString summary() const;
};

Outcome findTouches(Runner& runner, const Task& task, const ProfileOptions& options, const TouchQuery& query,
                    const JobControl& control, Touches& touches);

} // namespace kp
