#pragma once

#include "core/engine/instruments/Checker.h"
#include "core/engine/instruments/GroupModel.h"
#include "core/engine/instruments/GroupSample.h"
#include "core/protocol/Messages.h"

namespace kp {

/// Has some groups of each launch count their work, in the last frame, and scales that up. The memory for it does not
/// grow with the launch.
class Profiler : public Checker {
public:
    Profiler(const RunRequest& request, const Pad& pad, const BuiltProgram& program, const DeviceState& device);

    void beginFrame(Scope&) override { --m_framesLeft; }
    void prepare(BoundLaunch& launch) override;
    bool hasSeenEnough() override;
    void addTo(RunResult& result) override;

private:
    /// One run of a launch, while it is being counted.
    struct Run {
        BoundLaunch whole;
        GroupSample sample;
        double weight = 1;            ///< for how many runs it stands
        bool runsOnlySamples = false; ///< the other groups are left out
        std::vector<std::uint64_t> batch;
        Tallies edges;
        Tallies others;
        double effort = 0;
    };

    struct CountedRun {
        double weight;
        double items;
        double work;
        double error;
    };

    struct Total {
        LaunchProfile profile;
        Tallies tallies;
        std::vector<CountedRun> runs;
        double effort = 0;
    };

    void assumeLocalSize(BoundLaunch& launch) const;
    bool mayRunAlone(const BoundLaunch& launch) const;
    std::uint64_t slotsPerItemOf(const Run& run) const;
    std::uint64_t largestBatch(const Run& run) const;
    /// Sets the arguments for those groups, and gives what to enqueue. `lane` is for a query.
    BoundLaunch arranged(const Run& run, std::optional<cl_uint> lane = std::nullopt);
    void clearSlots(std::uint64_t bytes);
    void collectBatch(Run& run);
    void prepareCounts(BoundLaunch& launch);
    void prepareTouches(BoundLaunch& launch, const TouchQuery& query);
    void finishCounts(Run& run);

    const ProfiledRun& m_mode;
    const DeviceState& m_device;
    bool m_allowsPartialGroups;
    int m_framesLeft;
    int m_lastLaunch = -1; // after which nothing runs; a script has none
    std::vector<Total> m_totals;
    std::optional<Run> m_run;
    cl::Buffer m_slots;
    cl::Buffer m_groups;
    Array m_touches;
};

} // namespace kp
