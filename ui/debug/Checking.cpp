#include "ui/debug/Checking.h"

#include "core/jobs/debug/Checked.h"

#include <QSettings>

namespace kp {
namespace {

constexpr int checkJob = 0;
constexpr int preparingJob = 1;
constexpr std::chrono::milliseconds pauseAfterRun{300};
constexpr double longestCheckSeconds = 20;

/// Empty if a second run is quick, and has room beside the first.
QString reasonAgainstChecking(const RunResult& result)
{
    constexpr std::int64_t longestNs = 1'000'000'000;
    const std::uint64_t mostBytes = result.machine.isEmpty() ? 256 << 20 : 16 << 20;
    std::uint64_t bytes = 0;
    for (const MemoryResult& memory : result.memories)
        bytes += memory.extent.bytes(memory.type->sizeBytes);
    // The time by the clock includes what PoCL compiles at a kernel's first launch.
    if (result.padTimeNs() > longestNs || result.launchWallNs > 5 * longestNs)
        return phrase("a run that takes over %1 is checked only when you ask", durationText(longestNs));
    return bytes > mostBytes ? phrase("a run with over %1 of data is checked only when you ask", bytesText(mostBytes))
                             : QString();
}

/// The result and the program of the device's plain run stay up.
Outcome withoutData(Outcome outcome)
{
    outcome.result.reset();
    outcome.program.reset();
    return outcome;
}

} // namespace

Checking::Checking(Workbench& workbench)
    : m_workbench(workbench), m_isAutomatic(QSettings().value("checksEachRun", true).toBool())
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseAfterRun);
    connect(&m_pause, &QTimer::timeout, this, &Checking::beginWhenResting);
    connect(&workbench, &Workbench::ran, this, [this](const Task& task) { m_task = task; });
    connect(&workbench, &Workbench::finished, this, [this](const Outcome& outcome, bool wasRun, Cause cause) {
        if (wasRun && cause != Cause::Tool)
            followRun(outcome, cause);
    });
    connect(&workbench, &Workbench::workBegan, this, &Checking::giveWay);
    connect(&workbench, &Workbench::stopped, this, [this] {
        m_jobs.discard(preparingJob, JobThread::Running::Stop);
        if (m_state == State::UnderWay)
            setState(State::NotChecked, "the check was stopped");
    });
    connect(&workbench.results(), &ShownResults::resultStale, this, [this] {
        if (m_state == State::UnderWay && isStale())
            setState(State::NotChecked, "the text changed before the check had ended");
        emit changed();
    });
    connect(&workbench.activePad(), &ActivePad::changed, this, &Checking::switchPad);
}

void Checking::switchPad()
{
    if (m_state == State::UnderWay)
        setState(State::NotChecked, "another pad was chosen before the check had ended");
    m_otherPads.push_back({m_pad, m_state, m_explanation, m_found, m_edits});
    m_pad = m_workbench.activePad().document();
    const auto known = std::ranges::find(m_otherPads, m_pad, &OfPad::pad);
    const OfPad now = m_pad && known != m_otherPads.end() ? *known : OfPad();
    std::erase_if(m_otherPads, [this](const OfPad& each) { return !each.pad || each.pad == m_pad; });
    m_edits = now.edits;
    setFindings(now.found);
    setState(now.state, now.explanation);
}

void Checking::setFindings(const Outcome& outcome)
{
    const bool hadNone = problems().empty();
    m_found = {.findings = outcome.findings, .checkWarnings = outcome.checkWarnings};
    if (!hadNone || !problems().empty())
        emit findingsChanged();
}

void Checking::setState(State state, const QString& explanation)
{
    m_state = state;
    m_explanation = explanation;
    m_jobs.discard(checkJob, JobThread::Running::Stop);
    m_jobs.discard(preparingJob, JobThread::Running::Stop);
    if (state == State::UnderWay) {
        m_pause.start();
    } else {
        m_pause.stop();
        m_task.reset();
    }
    emit changed();
}

void Checking::setAutomatic(bool isAutomatic)
{
    QSettings().setValue("checksEachRun", m_isAutomatic = isAutomatic);
    if (m_state == State::UnderWay)
        setState(State::NotChecked, "checking after each run is off");
}

void Checking::followRun(const Outcome& outcome, Cause cause)
{
    m_edits = m_workbench.results().isOutcomeCurrent() ? m_workbench.results().edits() : 0;
    setFindings(outcome);
    m_cause = cause;
    if (!outcome.result)
        return setState(State::NoResult, {});
    const QString reason = cause == Cause::Frame ? "the frames of an animation are not checked"
                           : !m_isAutomatic      ? "checking after each run is off"
                           : isStale()           ? "the text has changed since"
                                                 : reasonAgainstChecking(*outcome.result);
    setState(reason.isEmpty() ? State::UnderWay : State::NotChecked, reason);
}

/// The copy that records a work-item takes two or three times as long to build as the program. Drivers keep their
/// builds on disk, so once it has run here, a click on a pixel need not wait for that.
void Checking::prepareDebugging(const Task& task)
{
    constexpr std::int64_t longestNs = 500'000'000;
    const auto& result = m_workbench.results().result();
    if (!result || result->padTimeNs() > longestNs || result->memories.empty())
        return;
    const auto work = [this, task](const std::stop_token& stop) {
        return m_runner.run(task, {TracedRun{}}, {stop}).status;
    };
    m_jobs.submit(preparingJob, JobThread::Running::Stop, work, [](Status) {});
}

bool Checking::isPreparingDebugging() const
{
    return m_jobs.isBusy(preparingJob);
}

void Checking::giveWay()
{
    m_jobs.discard(preparingJob, JobThread::Running::Stop);
    if (m_state == State::UnderWay)
        setState(State::UnderWay, {});
}

void Checking::beginWhenResting()
{
    if (!m_workbench.isResting())
        return m_pause.start();
    Task task = m_task.value();
    task.timeoutSeconds = longestCheckSeconds;
    const auto work = [this, task](const std::stop_token& stop) {
        return withoutData(runChecked(m_runner, task, {.runsChecks = false, .wanted = QStringList()}, {}, {stop}));
    };
    m_jobs.submit(checkJob, JobThread::Running::Stop, work, [this, task](Outcome outcome) {
        if (outcome.status == Status::TimedOut)
            outcome.message = phrase("the check took over %1 s, so it is made only when you ask", longestCheckSeconds);
        take(outcome, false);
        if (m_state == State::Checked)
            prepareDebugging(task);
        emit checkedUnasked(outcome, m_cause);
    });
}

void Checking::take(const Outcome& outcome, bool sanitizes)
{
    if (outcome.status != Status::Ok && outcome.status != Status::Findings)
        return setState(m_workbench.results().result() ? State::NotChecked : State::NoResult, outcome.message);
    setFindings(outcome);
    setState(sanitizes ? State::Sanitized : State::Checked, outcome.message);
}

void Checking::check(const CheckedRun& mode)
{
    const auto work = [mode](Runner& runner, const Task& task, const JobControl& control) {
        const JobControl marked{control.stop, control.deadline, [&](const QString& activity) {
                                    control.announce((mode.sanitizes ? "Sanitize: " : "Check: ") + activity);
                                }};
        return withoutData(runChecked(runner, task, {.runsChecks = false, .wanted = QStringList()}, mode, marked));
    };
    m_workbench.useTool(work, [this, mode](const Outcome& outcome) {
        if (outcome.status == Status::Ok || outcome.status == Status::Findings)
            m_edits = m_workbench.results().isOutcomeCurrent() ? m_workbench.results().edits() : 0;
        take(outcome, mode.sanitizes);
    });
}

} // namespace kp
