#pragma once

#include "core/client/Runner.h"
#include "core/jobs/measure/Timing.h"

namespace kp {

/// Takes samples of a pad's time, in batches of about 20 ms, so that several can take turns. Each sample starts from
/// the initial contents. Calls throw the Failure of a run that does not end well.
class Sampler {
public:
    Sampler(Runner& runner, Task task, JobControl control, const Animation& animation = {});

    /// Runs at least once, and keeps no sample: drivers compile on the first launch, and clocks take time to rise.
    void warmUp(double seconds);
    /// Gives the median of the new samples.
    double takeBatch();

    /// Of all launches together, references aside.
    const Timing& timing() const { return m_timing; }
    /// By the clock, from the first launch to the end of the last.
    const Timing& wallTiming() const { return m_wallTiming; }
    /// Those that ran, with all their samples.
    const std::vector<LaunchTotal>& launches() const { return m_launches; }
    bool hasDeviceTimes() const { return m_hasDeviceTimes; }
    bool hasFailed() const { return m_hasFailed; }

private:
    Runner& m_runner;
    Task m_task;
    JobControl m_control;
    Animation m_animation;
    int m_batchSize = 1;
    Timing m_timing;
    Timing m_wallTiming;
    std::vector<LaunchTotal> m_launches;
    bool m_hasDeviceTimes = true;
    bool m_hasFailed = false;
};

/// Takes a batch from each in turn, in an order that changes, so that drift falls on all alike.
class Race {
public:
    explicit Race(std::vector<Sampler*> samplers) : m_samplers(std::move(samplers)), m_mediansNs(m_samplers.size()) {}

    void runRound();
    std::size_t rounds() const { return m_mediansNs.back().size(); }
    Speedup speedup(std::size_t of, std::size_t against, Speedup::Looks looks) const;

private:
    std::vector<Sampler*> m_samplers;
    std::vector<std::vector<double>> m_mediansNs;
};

} // namespace kp
