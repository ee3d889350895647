#include "core/jobs/measure/Sampler.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

#include <numeric>

namespace kp {
namespace {

constexpr double batchNs = 20e6;
constexpr int largestBatch = 200;

} // namespace

Sampler::Sampler(Runner& runner, Task task, JobControl control, const Animation& animation)
    : m_runner(runner), m_task(std::move(task)), m_control(std::move(control)), m_animation(animation)
{
}

void Sampler::warmUp(double seconds)
{
    takeBatch();
    QElapsedTimer timer;
    timer.start();
    while (static_cast<double>(timer.nsecsElapsed()) + m_timing.minNs() < seconds * 1e9)
        takeBatch();
    m_timing = m_wallTiming = {};
    m_launches.clear();
}

double Sampler::takeBatch()
{
    QElapsedTimer timer;
    timer.start();
    const Outcome outcome = m_runner.run(m_task, {.mode = TimedRun{m_batchSize}, .animation = m_animation}, m_control);
    m_hasFailed = outcome.status != Status::Ok;
    if (!outcome.result)
        throw Failure{outcome.status, outcome.message, outcome.place};
    m_hasDeviceTimes = outcome.result->hasDeviceTimes;

    // The first of a batch meets the caches as something else left them.
    const int first = m_batchSize > 2 ? 1 : 0;
    std::vector<double> totals(m_batchSize - first);
    std::size_t kept = 0;
    for (const LaunchTotal& launch : outcome.result->launches) {
        if (launch.isReference || launch.runs == 0)
            continue;
        if (kept == m_launches.size())
            m_launches.emplace_back(launch).samplesNs.clear();
        std::vector<std::int64_t>& all = m_launches[kept++].samplesNs;
        all.insert(all.end(), launch.samplesNs.begin() + first, launch.samplesNs.end());
        for (std::size_t sample = 0; sample < totals.size(); ++sample)
            totals[sample] += static_cast<double>(launch.samplesNs[sample + first]);
    }
    if (kept == 0)
        throw InputError("the pad runs no launch, references aside, so there is nothing to time", {m_task.pad.path});
    m_timing.samplesNs.insert(m_timing.samplesNs.end(), totals.begin(), totals.end());
    const std::vector<std::int64_t>& wall = outcome.result->wallSamplesNs;
    m_wallTiming.samplesNs.insert(m_wallTiming.samplesNs.end(), wall.begin() + first, wall.end());
    const double fitting = m_batchSize * batchNs / static_cast<double>(timer.nsecsElapsed());
    m_batchSize = static_cast<int>(std::clamp<double>(fitting, 1, largestBatch));
    return std::max(medianOf(totals), 1.0);
}

void Race::runRound()
{
    std::vector<std::size_t> order(m_samplers.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), *QRandomGenerator::global());
    std::vector<double> medians(order.size());
    for (const std::size_t index : order)
        medians[index] = m_samplers[index]->takeBatch();
    for (const std::size_t index : order)
        m_mediansNs[index].push_back(medians[index]);
}

Speedup Race::speedup(std::size_t of, std::size_t against, Speedup::Looks looks) const
{
    std::vector<double> ratios(rounds());
    std::ranges::transform(m_mediansNs[against], m_mediansNs[of], ratios.begin(), std::divides());
    return Speedup::of(ratios, looks);
}

} // namespace kp
