#pragma once

#include "core/pad/guess/GuessSubject.h"

#include <limits>
#include <set>

namespace kp {

/// Element i of a buffer is `first + step * i`, and a random part of `spread` on top.
struct SampleData {
    double first = 0;
    double step = 0;
    double spread = 0;
};

/// A launch in numbers.
struct NumericLaunch {
    std::array<double, 3> groups{1, 1, 1};
    std::array<double, 3> local{1, 1, 1};
    double offset = 0; ///< on each axis that has more than one work-item
    std::vector<double> inputs;
    std::vector<SampleData> data;                  ///< by argument
    std::vector<std::array<double, 3>> imageSizes; ///< likewise
};

/// What the model does for the work-items at the edges of a launch, and for a few others. No device is involved.
struct Rehearsal {
    struct Reach {
        double start = std::numeric_limits<double>::infinity(); ///< in bytes
        double end = 0;
        bool isUnknown = false; ///< some index could not be worked out
        bool leavesImage = false;
        bool collides = false;     ///< two work-items write the same place
        bool getsNonZeros = false; ///< or unknown values
        bool isWritten = false;
    };

    /// `mostSteps` is for each work-item.
    Rehearsal(const GuessSubject& subject, const NumericLaunch& launch, int mostSteps);

    std::vector<Reach> reach;          ///< by memory
    std::set<const void*> arrayFaults; ///< the steps that leave an array of a fixed size
    bool surelyChanges = false;
    bool mayChange = false;
    bool dividesByZero = false;
    bool alwaysDividesRealByZero = true;
    bool isCutShort = false;
    double farthestSample = 0; ///< the largest coordinate that goes with a sampler
    bool samplesBetweenPixels = false;
    double steps = 0;       ///< of all these work-items
    double workPerItem = 0; ///< in accesses, with other steps at a fraction
};

} // namespace kp
