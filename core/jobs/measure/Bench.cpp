#include "core/jobs/measure/Bench.h"

#include "core/jobs/devices/PeakStore.h"
#include "core/jobs/profile/Profiling.h"
#include "core/jobs/reports/RunReport.h"

#include <QElapsedTimer>

namespace kp {
namespace {

constexpr double warmUpSeconds = 0.1;
constexpr std::size_t fewestSamples = 10;
/// Fewer cannot give an interval of 99%.
constexpr std::size_t fewestRounds = 10;

/// Calls `step` until it says that the figure is settled and half a second is over, or until the time is up.
void sampleUntil(const BenchOptions& options, const JobControl& control, const std::function<bool()>& hasTooFew,
                 const std::function<bool()>& step)
{
    QElapsedTimer timer;
    timer.start();
    control.announce("timing");
    for (bool isDone = false; !isDone && !options.yield.stop_requested();) {
        const bool isSettled = step();
        const double seconds = static_cast<double>(timer.elapsed()) / 1000;
        isDone = hasTooFew() ? seconds > std::max(10 * options.seconds, 10.0)
                             : seconds > options.seconds || (isSettled && seconds > 0.5);
    }
}

void fillReport(Runner& runner, const Task& task, const Sampler& sampler, BenchReport& report)
{
    for (const LaunchTotal& total : sampler.launches()) {
        BenchReport::Launch launch{total, {{total.samplesNs.begin(), total.samplesNs.end()}}};
        launch.total.deviceNs = std::llround(launch.timing.medianNs());
        report.launches.push_back(launch);
    }
    report.timing = sampler.timing();
    report.wallTiming = sampler.wallTiming();
    report.hasDeviceTimes = sampler.hasDeviceTimes();
    const PeakTable peaks = storedPeaks();
    if (const auto known = peaks.find(runner.deviceFor(task).key()); known != peaks.end())
        report.peaks = *known;
}

} // namespace

QString BenchReport::summary() const
{
    const QString clock = hasDeviceTimes ? "" : ", by the clock (the device's timer is unusable)";
    if (speedup)
        return phrase("%1, %2%3", difference.text(), speedup->text(), clock);
    return phrase("median %1 with %2% noise, from %3%4%5", durationText(timing.medianNs()),
                  QString::number(100 * timing.noise(), 'f', 1), counted(timing.samplesNs.size(), "sample"), clock,
                  timing.isStable() ? "" : "; the time was up before it settled");
}

void countWork(Runner& runner, const Task& task, const Animation& animation, const JobControl& control,
               BenchReport& report)
{
    const auto lacksWork = [](const BenchReport::Launch& launch) {
        return launch.total.bytes * launch.total.flops == 0;
    };
    if (std::ranges::none_of(report.launches, lacksWork))
        return;
    ProfileReport counts;
    const Outcome outcome = profile(runner, task, {{.animation = animation}}, control, counts);
    if (outcome.status == Status::Stopped)
        throw Failure{outcome.status, outcome.message};
    if (outcome.status != Status::Ok || counts.launches.size() != report.launches.size()) {
        report.countingNote = "Bytes and flops were not counted: " + placedMessage(outcome) + '.';
        return;
    }
    double error = 0;
    for (std::size_t index = 0; index < counts.launches.size(); ++index) {
        BenchReport::Launch& launch = report.launches[index];
        const ProfiledLaunch& found = counts.launches[index];
        launch.areBytesCounted = launch.total.bytes == 0;
        launch.areFlopsCounted = launch.total.flops == 0;
        launch.total.bytes += launch.areBytesCounted ? found.bytesRead + found.bytesWritten : 0;
        launch.total.flops += launch.areFlopsCounted ? found.flops : 0;
        error = std::max(error, found.counted.error);
    }
    report.countingNote =
        phrase("Work that the pad does not give was counted%1.%2",
               error >= 0.005 ? phrase(" in a sample, with a standard error of %1", percentText(error))
               : std::ranges::any_of(counts.launches, &ProfiledLaunch::isSampled) ? " in a sample"
                                                                                  : "",
               std::ranges::any_of(report.launches, &BenchReport::Launch::areBytesCounted)
                   ? " Counted bytes include those that a cache serves, so GB/s can exceed the memory's peak."
                   : "");
}

Outcome bench(Runner& runner, const Task& task, const BenchOptions& options, const JobControl& control,
              BenchReport& report)
{
    Outcome outcome = runner.run(task, {.animation = options.animation, .wanted = QStringList()}, control);
    if (!ranWell(outcome))
        return outcome;
    Sampler sampler(runner, task, control, options.animation);
    sampler.warmUp(warmUpSeconds);
    sampleUntil(
        options, control, [&] { return sampler.timing().samplesNs.size() < fewestSamples; },
        [&] {
            sampler.takeBatch();
            return sampler.timing().isStable();
        });
    fillReport(runner, task, sampler, report);
    if (!options.yield.stop_requested())
        countWork(runner, task, options.animation, control, report);
    return outcome;
}

void raceAgainst(Runner& runner, const Task& task, const Task& other, const BenchOptions& options,
                 const JobControl& control, BenchReport& report)
{
    Sampler own(runner, task, control, options.animation);
    Sampler others(runner, other, control, options.animation);
    for (Sampler* sampler : {&own, &others}) {
        if (!options.yield.stop_requested())
            sampler->warmUp(warmUpSeconds / 2);
    }
    Race race({&own, &others});
    sampleUntil(
        options, control, [&] { return race.rounds() < fewestRounds; },
        [&] {
            race.runRound();
            return race.speedup(0, 1, Speedup::Looks::AfterEachRound).verdict != Speedup::Verdict::Unclear;
        });
    fillReport(runner, task, own, report);
    report.otherTiming = others.timing();
    report.speedup = race.speedup(0, 1, Speedup::Looks::AfterEachRound);
}

Outcome benchAgainst(Runner& runner, const Task& task, const Task& other, const BenchOptions& options,
                     const JobControl& control, BenchReport& report)
{
    Outcome theirs = runner.run(other, {.animation = options.animation}, control);
    if (!ranWell(theirs))
        return {theirs.status, theirs.status == Status::Stopped ? theirs.message
                                                                : "the pad to compare with: " + placedMessage(theirs)};
    Outcome outcome = runner.run(task, {.animation = options.animation}, control);
    if (ranWell(outcome)) {
        report.difference = OutputDifference::of(*outcome.result, *theirs.result);
        raceAgainst(runner, task, other, options, control, report);
        if (!options.yield.stop_requested())
            countWork(runner, task, options.animation, control, report);
    }
    return outcome;
}

} // namespace kp
