#include "core/pad/guess/LaunchFit.h"

#include <cmath>

namespace kp {
namespace {

struct AxisChoice {
    std::int64_t global;
    std::int64_t local;
    std::int64_t further; ///< elements that it reaches beyond those of the smallest launch
};

std::vector<AxisChoice> choicesFor(int axis, const Reach& reach, TrialLaunch launch, std::int64_t side,
                                   std::int64_t largestGroup)
{
    std::vector<AxisChoice> choices;
    const std::int64_t least = reach(launch).value_or(0);
    for (; launch.local[axis] <= largestGroup; launch.local[axis] *= 2) {
        for (launch.global[axis] = launch.local[axis]; launch.global[axis] <= side; launch.global[axis] *= 2)
            choices.push_back({launch.global[axis], launch.local[axis], reach(launch).value_or(0) - least});
    }
    return choices;
}

} // namespace

std::optional<TrialLaunch> launchThatFills(const Reach& reach, const TrialLaunch& start, std::int64_t side,
                                           bool isLocalSizeFixed)
{
    // An index is a sum of a term for each axis, so the axes can be tried one at a time.
    TrialLaunch smallest = start;
    smallest.global = smallest.local = isLocalSizeFixed ? start.local : TrialLaunch().local;
    const auto choices = [&](int axis) {
        return choicesFor(axis, reach, smallest, side, isLocalSizeFixed ? start.local[axis] : 64);
    };
    const auto unlikeness = [&](const TrialLaunch& launch) {
        return std::abs(std::log2(launch.local[0]) - std::log2(start.local[0])) +
               std::abs(std::log2(launch.local[1]) - std::log2(start.local[1]));
    };
    const std::int64_t missing = side * side - reach(smallest).value_or(0);
    const std::vector<AxisChoice> downs = choices(1);
    std::optional<TrialLaunch> best;
    for (const AxisChoice& across : choices(0)) {
        for (const AxisChoice& down : downs) {
            const TrialLaunch launch{{across.global, down.global, 1}, {across.local, down.local, 1}, start.integers};
            if (across.further + down.further == missing && reach(launch) == side * side &&
                (!best || unlikeness(launch) < unlikeness(*best)))
                best = launch;
        }
    }
    return best;
}

} // namespace kp
