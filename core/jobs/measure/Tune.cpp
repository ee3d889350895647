#include "core/jobs/measure/Tune.h"

#include "core/jobs/measure/Bench.h"
#include "core/jobs/measure/SearchOrder.h"

#include <QElapsedTimer>

#include <atomic>
#include <deque>
#include <future>

namespace kp {
namespace {

/// A variant whose quickest sample takes this much longer than the best median is timed no further.
constexpr double hopeless = 1.3;
constexpr std::size_t mostFinalists = 6;
/// Variants for each engine in a round. More keep the cores busier, up to the programs that an engine keeps.
constexpr std::size_t mostAhead = 7;
/// The search learns only between rounds.
constexpr std::size_t mostInARound = 16;

class Search {
public:
    Search(Runner& runner, const Task& task, const TuneOptions& options, const JobControl& control, TuneReport& report)
        : m_runner(runner), m_task(task), m_options(options), m_control(control), m_quiet{control.stop},
          m_report(report)
    {
        m_clock.start();
    }

    void run()
    {
        runPresent();
        const TuneSpace& space = m_space.emplace(m_task, m_runner.deviceFor(m_task), m_present);
        m_report = {space.axes(), space.launch(), space.size()};
        const ProgramSpec program = m_task.pad.read().program;
        // A far machine has one engine for us.
        const bool isFar = !m_runner.deviceFor(m_task).machine.isEmpty();
        const unsigned cores = isFar ? 1 : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
        const bool buildsDiffer = space.launch() < 0 && (!program.defines.keys.isEmpty() || program.options);
        // A CPU driver compiles on the first launch too, so small pads are also checked in parallel.
        const auto isLarge = [](const MemoryResult& memory) {
            return memory.extent.bytes(memory.type->sizeBytes) > 64 << 20;
        };
        const bool checksAhead = m_present.result && std::ranges::none_of(m_present.result->memories, isLarge) &&
                                 !m_runner.deviceFor(m_task).description.isGpu();
        SearchOrder order = orderFor(space);
        while (!isOutOfTime()) {
            // The first rounds are short, so that rows appear soon.
            const std::size_t wanted =
                cores * std::clamp<std::size_t>(m_report.variants.size() / cores, 2, mostAhead - 1);
            const std::size_t left = m_options.mostTrials - m_report.variants.size();
            const std::vector<std::uint64_t> next =
                order.next(std::min({wanted, mostInARound, left}), [this] { return !isOutOfTime(); });
            if (next.empty())
                break;
            std::vector<Trial> trials;
            trials.reserve(next.size());
            for (const std::uint64_t index : next)
                trials.push_back({space.at(index), taskFor(space.at(index)), &m_runner});
            if ((buildsDiffer || checksAhead) && cores > 1 && trials.size() > 1)
                prepareAhead(trials, cores, checksAhead);
            for (std::size_t index = 0;
                 index < trials.size() &&
                 (m_report.variants.empty() || (trials[index].checked && index < 2 * cores) || !isOutOfTime());
                 ++index) {
                tryVariant(trials[index]);
                const Variant& tried = m_report.variants.back();
                order.tell(next[index], tried.rank == Variant::Rank::Failed ? INFINITY : tried.timing.medianNs());
            }
        }
        m_builders.clear();
        raceLeaders();
    }

private:
    struct Trial {
        Value params;
        Task task;
        Runner* runner; ///< the one whose engine has built it
        std::optional<Outcome> checked;
    };

    bool isOutOfTime() const
    {
        return m_options.budgetSeconds > 0 && static_cast<double>(m_clock.elapsed()) > m_options.budgetSeconds * 1000;
    }

    SearchOrder orderFor(const TuneSpace& space)
    {
        std::vector<std::uint64_t> sizes;
        for (const TuneSpace::Axis& axis : space.axes())
            sizes.push_back(axis.values.size());
        return {sizes, [this, &space](std::uint64_t index) {
                    if (m_control.stop.stop_requested())
                        throw Failure{Status::Stopped, "stopped"};
                    const bool isAllowed = space.allows(space.at(index));
                    m_report.excluded += isAllowed ? 0 : 1;
                    return isAllowed;
                }};
    }

    void runPresent()
    {
        m_hasChecks = !m_task.pad.read().checks.empty();
        m_runner.build(m_task, m_control);
        QElapsedTimer timer;
        timer.start();
        Task limited = m_task;
        limited.timeoutSeconds = m_task.timeoutSeconds > 0 ? m_task.timeoutSeconds : 60;
        m_present = m_runner.run(limited, checkedRun(), m_control);
        if (m_present.status == Status::Stopped || m_present.status == Status::NoDevice ||
            (!m_hasChecks && m_present.status != Status::Ok))
            throw Failure{m_present.status, m_present.message, m_present.place};
        // Ample for a first launch, in which a driver may compile.
        m_limitSeconds = std::max(10.0, m_present.result ? static_cast<double>(timer.elapsed()) * 0.03 : 0);
        if (m_task.timeoutSeconds > 0)
            m_limitSeconds = std::min(m_limitSeconds, m_task.timeoutSeconds);
    }

    RunOptions checkedRun() const
    {
        return {.animation = m_options.animation, .wanted = m_hasChecks ? std::optional(QStringList()) : std::nullopt};
    }

    Task taskFor(const Value& variant) const
    {
        Task task = m_space->taskFor(variant);
        task.timeoutSeconds = m_limitSeconds;
        return task;
    }

    /// Other engines fill the driver's cache, and are done before anything is timed.
    void prepareAhead(std::vector<Trial>& trials, std::size_t cores, bool checks)
    {
        m_control.announce(phrase("%1: building the next %2", progress(), trials.size()));
        const Device device = m_runner.deviceFor(m_task);
        while (m_builders.size() + 1 < std::min(cores, trials.size()))
            m_builders.emplace_back(DriverSetup{std::vector<Driver>{{device.library, device.library}}});
        std::atomic<std::size_t> taken = 0;
        const auto work = [&](Runner* builder) {
            for (std::size_t done = 0; done < mostAhead && !isOutOfTime(); ++done) {
                const std::size_t index = taken++;
                if (index >= trials.size())
                    return;
                Trial own{trials[index].params, trials[index].task, builder};
                if (builder != &m_runner)
                    own.task.device = phrase("%1:%2", device.index.platform, device.index.device);
                if (checks) {
                    recordFailure(own.checked.emplace(), [&] { check(own); });
                    trials[index] = own;
                } else {
                    builder->build(own.task, {m_control.stop, buildDeadline()});
                }
            }
        };
        std::vector<std::future<void>> others;
        others.reserve(m_builders.size());
        for (Runner& builder : m_builders)
            others.push_back(std::async(std::launch::async, work, &builder));
        work(&m_runner);
    }

    QDeadlineTimer buildDeadline() const { return QDeadlineTimer(static_cast<qint64>(m_limitSeconds * 6000)); }
    QString progress() const
    {
        return phrase("%1 of %2 tried", m_report.variants.size(), m_report.spaceSize - m_report.excluded);
    }

    void check(const Trial& trial) const
    {
        Outcome outcome = trial.runner->build(trial.task, {m_control.stop, buildDeadline()});
        if (outcome.status == Status::TimedOut)
            outcome.message = "the build timed out";
        if (outcome.status == Status::Ok)
            outcome = trial.runner->run(trial.task, checkedRun(), m_quiet);
        if (outcome.status != Status::Ok)
            throw Failure{outcome.status,
                          outcome.status == Status::TimedOut ? outcome.message.section(';', 0, 0) : outcome.message};
        if (const auto difference =
                m_hasChecks ? OutputDifference() : OutputDifference::of(*outcome.result, *m_present.result);
            !difference.isSame())
            throw Failure{Status::CheckFailed, difference.text("differs") + " from that of the pad as it stands"};
    }

    void tryVariant(const Trial& trial)
    {
        const Value& params = trial.params;
        m_control.announce(phrase("%1: %2", progress(), variantText(params)));
        Variant variant{params};
        Outcome outcome;
        recordFailure(outcome, [&] {
            if (!trial.checked)
                check(trial);
            else if (trial.checked->status != Status::Ok)
                throw Failure{trial.checked->status, trial.checked->message};
            Sampler sampler(*trial.runner, trial.task, m_quiet, m_options.animation);
            sampler.warmUp(0);
            const double bestNs = m_report.best() ? m_report.best()->timing.medianNs() : INFINITY;
            variant.rank = Variant::Rank::Slower;
            for (int batch = 0; batch < 2 && variant.rank != Variant::Rank::Dropped; ++batch) {
                sampler.takeBatch();
                if (sampler.timing().samplesNs.size() > 1 && sampler.timing().minNs() > hopeless * bestNs)
                    variant.rank = Variant::Rank::Dropped;
            }
            variant.timing = sampler.timing();
            m_report.hasDeviceTimes = sampler.hasDeviceTimes();
        });
        if (outcome.status == Status::Stopped || outcome.status == Status::NoDevice) // not the variant's fault
            throw Failure{outcome.status, outcome.message};
        m_report.variants.push_back(outcome.status == Status::Ok ? variant
                                                                 : Variant{params, outcome.status, outcome.message});
        if (const std::vector<Variant*> leading = leaders(); !leading.empty())
            crown(leading.front());
    }

    /// The quickest first.
    std::vector<Variant*> leaders()
    {
        std::vector<std::pair<double, Variant*>> timed;
        for (Variant& variant : m_report.variants) {
            if (variant.rank > Variant::Rank::Dropped)
                timed.emplace_back(variant.timing.medianNs(), &variant);
        }
        std::ranges::sort(timed);
        std::vector<Variant*> leading;
        for (const auto& [medianNs, variant] : timed) {
            if (leading.size() < mostFinalists && medianNs <= hopeless * timed.front().first)
                leading.push_back(variant);
        }
        return leading;
    }

    void crown(Variant* best)
    {
        for (Variant& variant : m_report.variants)
            variant.rank = variant.rank == Variant::Rank::Best ? Variant::Rank::Slower : variant.rank;
        best->rank = Variant::Rank::Best;
        if (m_options.onProgress)
            m_options.onProgress(m_report);
    }

    void raceLeaders()
    {
        const std::vector<Variant*> leading = leaders();
        if (leading.empty())
            return;
        m_control.announce(phrase("timing the %1 again", counted(leading.size(), "leader")));
        std::deque<Sampler> samplers;
        std::vector<Sampler*> racing;
        racing.reserve(leading.size() + 1);
        for (const Variant* variant : leading)
            racing.push_back(&samplers.emplace_back(m_runner, taskFor(variant->params), m_quiet, m_options.animation));
        if (ranWell(m_present))
            racing.push_back(&samplers.emplace_back(m_runner, m_task, m_quiet, m_options.animation));
        Race race(racing);
        try {
            for (Sampler& sampler : samplers)
                sampler.warmUp(0.02);
            for (const QDeadlineTimer end(2000); race.rounds() < 8 || (race.rounds() < 24 && !end.hasExpired());)
                race.runRound();
        } catch (const Failure& failure) {
            const auto culprit =
                static_cast<std::size_t>(std::ranges::find_if(samplers, &Sampler::hasFailed) - samplers.begin());
            if (failure.status == Status::Stopped || failure.status == Status::NoDevice || culprit == samplers.size())
                throw;
            if (culprit < leading.size())
                *leading[culprit] = {leading[culprit]->params, failure.status, failure.message};
            else
                m_present.status = failure.status;
            return raceLeaders();
        }

        std::size_t best = 0;
        for (std::size_t index = 0; index < leading.size(); ++index) {
            leading[index]->timing = racing[index]->timing();
            best = leading[index]->timing.medianNs() < leading[best]->timing.medianNs() ? index : best;
        }
        for (std::size_t index = 0; index < leading.size(); ++index) {
            const bool isSlower = race.speedup(index, best, Speedup::Looks::Once).verdict == Speedup::Verdict::Slower;
            leading[index]->rank = isSlower ? Variant::Rank::Slower : Variant::Rank::Tie;
        }
        if (ranWell(m_present))
            m_report.gain = race.speedup(best, leading.size(), Speedup::Looks::Once);
        crown(leading[best]);
    }

    Runner& m_runner;
    const Task& m_task;
    const TuneOptions& m_options;
    const JobControl& m_control;
    JobControl m_quiet;
    TuneReport& m_report;
    QElapsedTimer m_clock;
    bool m_hasChecks = false;
    Outcome m_present;
    double m_limitSeconds = 0;
    std::optional<TuneSpace> m_space;
    std::deque<Runner> m_builders;
};

} // namespace

QString Variant::text() const
{
    return rank == Rank::Failed
               ? message
               : std::array{"dropped early", "slower", "ties with the best", "best"}[static_cast<int>(rank) - 1];
}

const Variant* TuneReport::best() const
{
    const auto found = std::ranges::find(variants, Variant::Rank::Best, &Variant::rank);
    return found == variants.end() ? nullptr : &*found;
}

QString TuneReport::summary() const
{
    const std::uint64_t left = spaceSize - excluded - variants.size();
    const QString tried = counted(variants.size(), "variant") + " tried" +
                          (excluded ? phrase(", %1 excluded", excluded) : "") +
                          (left ? phrase(", %1 not reached", left) : "");
    if (!best())
        return tried + (variants.empty() ? "" : "; none passed");
    const auto ties = std::ranges::count(variants, Variant::Rank::Tie, &Variant::rank);
    return phrase("best: %1, %2%3%4%5 · %6", variantText(best()->params), durationText(best()->timing.medianNs()),
                  hasDeviceTimes ? "" : " by the clock",
                  gain ? phrase(" (against the pad as it stands: %1)", gain->text()) : QString(),
                  ties ? phrase(" · %1", counted(ties, "tie")) : QString(), tried);
}

Outcome tune(Runner& runner, const Task& task, const TuneOptions& options, const JobControl& control,
             TuneReport& report)
{
    Outcome outcome;
    recordFailure(outcome, [&] {
        outcome.device = runner.deviceFor(task, control).description.name();
        Search(runner, task, options, control, report).run();
        if (report.variants.empty())
            throw InputError(
                phrase("[tune] where excludes all %1 that were reached", counted(report.excluded, "variant")),
                {task.pad.path});
        if (!report.best())
            throw Failure{report.variants.front().status,
                          phrase("no variant passed; with %1: %2", variantText(report.variants.front().params),
                                 report.variants.front().message)};
        outcome.message = report.summary();
    });
    return outcome;
}

} // namespace kp
