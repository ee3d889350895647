#include "ui/session/Workbench.h"

#include <QFileInfo>

namespace kp {
namespace {

using namespace std::chrono_literals;
using Running = JobThread::Running;
using enum Worker::Job;

Workbench::Work runningWith(const RunOptions& options)
{
    return [options](Runner& runner, const Task& task, const JobControl& control) {
        return runner.run(task, options, control);
    };
}

} // namespace

Workbench::Workbench(EditorTabs& tabs) : m_tabs(tabs), m_active(tabs)
{
    m_hangTimer.setSingleShot(true);
    connect(&m_hangTimer, &QTimer::timeout, this, [this] {
        if (m_worker.jobs.isBusy(RunJob) && m_scheduler.mayRunUnasked())
            run(Cause::Edit);
    });
    m_afterEdit.setSingleShot(true);
    connect(&m_afterEdit, &QTimer::timeout, this, &Workbench::followEdits);
    connect(&m_watcher, &FileWatcher::changed, this, &Workbench::onFileChanged);
    connect(&tabs, &EditorTabs::documentsChanged, this, &Workbench::watchFiles);
    connect(&m_active, &ActivePad::changed, this, &Workbench::onPadChanged);
    connect(&m_active, &ActivePad::failed, this, &Workbench::failed);
    connect(&tabs, &EditorTabs::edited, this, &Workbench::onEdited);
    m_worker.onActivity = [this](const QString& text) { emit activity(text); };
    followDevices();
}

void Workbench::followDevices()
{
    connect(&m_devices, &Devices::failed, this, &Workbench::failed);
    for (const auto signal : {&Devices::measuringBegan, &Devices::measuringEnded})
        connect(&m_devices, signal, this, &Workbench::busyChanged);
    connect(&m_devices, &Devices::measuringBegan, this, &Workbench::workBegan);
    connect(&m_devices, &Devices::switched, this, [this] {
        emit interrupted();
        noteChange();
    });
    connect(&m_devices, &Devices::probed, this, [this] {
        if (const auto waiting = std::exchange(m_startWhenProbed, {}))
            start(*waiting);
    });
}

void Workbench::onPadChanged()
{
    m_worker.endIdleWork();
    m_worker.jobs.discard(RunJob, Running::Stop);
    m_worker.jobs.discard(ToolJob, Running::Stop);
    m_worker.jobs.discard(FetchJob, Running::Stop);
    m_worker.jobs.discard(GuessJob, Running::Drop);
    m_worker.jobs.discard(BuildJob, Running::StopIfSlow);
    m_scheduler.holdBack();
    m_startWhenProbed.reset();
    emit interrupted();
    m_results.switchTo(m_active.document(), [this](const QObject& pad, const QStringList& files) {
        return fingerprintOf(static_cast<const Document&>(pad), files);
    });
    emit padTextChanged();
    emit busyChanged();
    m_afterEdit.start(0);
}

QByteArray Workbench::fingerprintOf(const Document& pad, const QStringList& files) const
{
    QByteArray all = m_devices.chosenId().toUtf8() + pad.bytes();
    for (const QString& path : files) {
        const Document* document = m_tabs.find(path);
        const QFileInfo file(path);
        all += '\0' + (document ? document->bytes()
                                : phrase("%1 %2", file.size(), file.lastModified().toMSecsSinceEpoch()).toUtf8());
    }
    return hashOf(all);
}

void Workbench::onEdited(Document* document)
{
    if (!m_active.uses(document))
        return;
    if (!m_guesses.isApplying()) {
        const auto delay = m_scheduler.delayAfterEdit(document->hasFocus() && document->isModified());
        m_afterEdit.start(delay);
        if (delay == 0ms) { // sooner than the timer, which waits for the form to be painted
            post([this] {
                if (m_afterEdit.remainingTime() == 0)
                    followEdits();
            });
        }
        m_results.noteEdit();
    }
    if (document->isPad())
        emit padTextChanged();
}

void Workbench::followEdits()
{
    m_afterEdit.stop();
    switch (m_scheduler.afterEdits(m_worker.jobs.isBusy(ToolJob))) {
    case Scheduler::FollowUp::NextFrame:
        return emit editsSettled();
    case Scheduler::FollowUp::Run:
        return repeatsFrame && repeatsFrame() ? void() : run(Cause::Edit);
    case Scheduler::FollowUp::Build:
        return build(Cause::Edit);
    }
}

void Workbench::watchFiles()
{
    QStringList paths = m_active.files();
    for (const Document* document : m_tabs.documents())
        paths += document->isOnDisk() ? QStringList{document->path()} : QStringList();
    m_watcher.watch(paths);
}

void Workbench::onFileChanged(const QString& path)
{
    if (m_tabs.find(path))
        m_tabs.reloadChangedFiles();
    else
        noteChange();
}

/// For what changes the run without an edit in a tab.
void Workbench::noteChange()
{
    m_results.noteEdit();
    m_afterEdit.start(0);
}

void Workbench::editPad(const std::function<void(PadEditor&)>& edit, bool isGuess)
{
    Document* document = m_active.document();
    if (!document)
        return;
    try {
        PadEditor pad(QString::fromUtf8(document->bytes()));
        edit(pad);
        if (isGuess)
            document->setGuess(pad.text());
        else
            document->replaceText(pad.text());
    } catch (const InputError& error) {
        emit failed(error.message());
    }
}

void Workbench::editPadWithGuess(const KernelSignature& kernel,
                                 const std::function<void(PadEditor&, const LaunchGuess&)>& edit, bool isGuess)
{
    const std::optional<Task> present = task();
    if (!present)
        return;
    const auto work = [=, this, program = m_results.program()](const std::stop_token& stop) {
        std::optional<LaunchGuess> guess;
        Outcome ignored; // it fails only if it is stopped or the device has gone, which the next build reports
        recordFailure(ignored, [&] { guess = Guesses(m_worker.runner, *present, program, {stop}).read(kernel); });
        return guess;
    };
    const auto done = [=, this](const std::optional<LaunchGuess>& guess) {
        if (guess && m_active.document())
            editPad([&](PadEditor& pad) { edit(pad, *guess); }, isGuess && m_active.document()->isUntouchedGuess());
        emit busyChanged();
    };
    m_worker.endIdleWork();
    m_worker.jobs.discard(RunJob, Running::StopIfSlow);
    m_worker.jobs.submit(GuessJob, Running::Deliver, work, done);
    emit busyChanged();
}

void Workbench::guessAnew()
{
    const auto program = m_results.program();
    if (!program || program->kernels.empty())
        return emit failed("there is no kernel to guess for: the program must build first");
    const KernelSignature* launched = nullptr;
    editPad([&](PadEditor& pad) { launched = findNamed(program->kernels, pad.value({"launch", "0", "kernel"}).text); });
    editPadWithGuess(launched ? *launched : program->kernels.front(), kp::guessAnew, !m_active.document()->isOnDisk());
}

RunOptions Workbench::shownRunOptions() const
{
    return {.wantsReferenceData = true,
            .sending = {.allWritten = false, .names = lookedAt().value_or(QStringList()), .keepsTheRest = true}};
}

void Workbench::run(Cause cause)
{
    start({cause, runningWith(shownRunOptions())});
}

void Workbench::build(Cause cause)
{
    start({cause});
}

void Workbench::runFrame(const RunOptions& options)
{
    start({Cause::Frame, runningWith(options)});
}

void Workbench::useTool(const Work& work, const std::function<void(const Outcome&)>& done)
{
    start({Cause::Tool, work, done});
}

void Workbench::fetch(const QStringList& names, const std::function<void(const QString&)>& onFailure)
{
    const auto work = [this, names, partial = m_results.result()](const std::stop_token& stop) {
        Outcome outcome;
        recordFailure(outcome,
                      [&] { outcome.result = m_worker.runner.fetch(partial, names, m_worker.controlFor(stop)); });
        return outcome;
    };
    const auto done = [this, onFailure, partial = m_results.result()](const Outcome& outcome) {
        if (outcome.result) {
            m_results.complete(partial, outcome.result);
        } else if (partial == m_results.result()) {
            onFailure(outcome.message);
        }
        emit busyChanged();
    };
    m_worker.jobs.submit(FetchJob, Running::Stop, work, done);
    emit busyChanged();
}

void Workbench::whenIdle(const std::function<std::function<void()>(Runner&, const std::stop_token&)>& work)
{
    const auto job = [this, work](const std::stop_token& yield) { return work(m_worker.runner, yield); };
    m_worker.jobs.submit(IdleJob, Running::Stop, job, [](const std::function<void()>& done) { done(); });
    emit workBegan();
}

void Workbench::setAnimating(bool isAnimating)
{
    m_scheduler.setAnimating(isAnimating);
    m_frameTask.reset();
    emit busyChanged();
}

std::optional<Task> Workbench::task()
{
    const Document* pad = m_active.settled();
    if (!pad)
        return std::nullopt;
    return Task{{pad->path(), QString::fromUtf8(pad->bytes())}, Snapshot(m_tabs.unsavedFiles()), m_devices.chosenId()};
}

void Workbench::start(const Order& order)
{
    if (order.cause == Cause::Frame && m_frameTask && m_afterEdit.remainingTime() > 0)
        return submit(order, *m_frameTask);
    m_tabs.reloadChangedFiles();
    const std::optional<Task> present = task();
    m_afterEdit.stop();
    if (!present || (order.work && order.cause != Cause::Frame))
        emit interrupted();
    if (!present) {
        if (order.cause != Cause::Edit)
            emit failed("there is nothing to run: open a kernel or a pad");
    } else if (!m_devices.isSettled()) {
        if (order.work || !m_startWhenProbed)
            m_startWhenProbed = order;
        emit activity("looking for devices");
    } else {
        if (order.cause == Cause::Frame)
            m_frameTask = present;
        submit(order, *present);
    }
}

Scheduler::Work Workbench::Order::kind() const
{
    if (!work)
        return Scheduler::Work::Build;
    return cause == Cause::Tool ? Scheduler::Work::Tool : Scheduler::Work::Run;
}

void Workbench::clearWayFor(const Order& order)
{
    JobThread& jobs = m_worker.jobs;
    const Scheduler::Plan plan =
        m_scheduler.plan(order.kind(), order.cause, m_results.edits(), jobs.isBusy(RunJob), Scheduler::Clock::now());
    emit workBegan();
    m_worker.endIdleWork();
    jobs.discard(BuildJob, plan.build);
    if (plan.run)
        jobs.discard(RunJob, *plan.run);
    if (plan.stopsTool)
        jobs.stop(ToolJob);
    if (plan.watchesForHang)
        m_hangTimer.start(Scheduler::patience + 100ms);
    if (order.work)
        m_results.makeRoom(order.cause == Cause::User);
    if (order.kind() == Scheduler::Work::Run)
        jobs.stop(FetchJob);
}

void Workbench::submit(const Order& order, const Task& task)
{
    const QPointer<Document> document = m_active.document();
    const std::uint64_t edits = m_results.edits();
    const auto allowed =
        m_guesses.allowedFor(*document, order.kind(), order.cause, edits, m_results.result() != nullptr);
    clearWayFor(order);

    const auto work = [=, this](const std::stop_token& stop) {
        const bool isAsked = order.cause != Cause::Edit;
        return m_guesses.followAndWork(m_worker.runner, task, allowed, isAsked, order.work, m_worker.controlFor(stop));
    };
    const auto done = [=, this](const GuessFollower::Worked& worked) {
        if (document && document == m_active.document())
            m_guesses.apply(*document, task.pad.text, worked);
        Task asRun = task;
        asRun.pad.text = worked.padText;
        receive(order, asRun, worked.outcome, edits);
    };
    switch (order.kind()) {
    case Scheduler::Work::Build:
        m_worker.jobs.submit(BuildJob, Running::Drop, work, done);
        break;
    case Scheduler::Work::Run:
        m_worker.jobs.submit(RunJob, Running::Deliver, work, done);
        break;
    case Scheduler::Work::Tool:
        m_worker.jobs.submit(ToolJob, Running::Stop, work, done);
        break;
    }
    emit busyChanged();
    const bool isAskedBuild = order.cause == Cause::User && !m_worker.jobs.isBusy(RunJob);
    if (order.cause != Cause::Frame && (order.work || isAskedBuild))
        emit activity("building");
}

void Workbench::receive(const Order& order, const Task& task, const Outcome& outcome, std::uint64_t edits)
{
    const bool wasRun = order.kind() == Scheduler::Work::Run || (order.work && outcome.result);
    m_scheduler.noteAnswer(outcome.status, Scheduler::Clock::now());
    m_hangTimer.stop();
    if (!outcome.files.isEmpty() && outcome.files != m_active.files()) {
        m_active.setFiles(outcome.files);
        watchFiles();
    }
    m_results.receive(outcome, edits, !order.work, wasRun);
    if (outcome.result && (order.cause == Cause::User || order.cause == Cause::Edit))
        emit ran(task, outcome);
    emit finished(outcome, wasRun, order.cause);
    if (order.done)
        order.done(outcome);
    emit busyChanged();
    if (outcome.status != Status::NoDevice) // a lost link is not tried again unasked
        warmUp();
}

void Workbench::warmUp()
{
    if (isBusy())
        return;
    const auto work = [this, id = m_devices.chosenId()](const std::stop_token& stop) {
        m_worker.runner.warmUp(id, {stop});
        return true;
    };
    m_worker.jobs.submit(WarmUpJob, Running::Drop, work, [](bool) {});
}

void Workbench::stop()
{
    const bool wasBusy = isBusy();
    m_worker.endIdleWork();
    m_afterEdit.stop();
    m_scheduler.holdBack();
    for (const Worker::Job job : {RunJob, BuildJob, ToolJob, FetchJob, GuessJob})
        m_worker.jobs.stop(job);
    m_devices.stopMeasuring();
    emit stopped();
    emit interrupted();
    if (wasBusy && !isBusy()) // it had not begun, so no answer will come
        emit finished({Status::Stopped, "stopped"}, false, Cause::Edit);
    emit busyChanged();
}

bool Workbench::isResting() const
{
    return !isBusy() && !m_worker.jobs.isBusy(IdleJob) && !m_worker.jobs.isBusy(WarmUpJob);
}

bool Workbench::isBusy() const
{
    return m_scheduler.isAnimating() ||
           std::ranges::any_of(std::array{RunJob, BuildJob, ToolJob, FetchJob, GuessJob, MeasureJob},
                               [this](Worker::Job job) { return m_worker.jobs.isBusy(job); });
}

} // namespace kp
