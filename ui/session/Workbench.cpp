#include "ui/session/Workbench.h"

#include <QScopedValueRollback>

namespace kp {
namespace {

using namespace std::chrono_literals;
using Running = JobThread::Running;
using enum Worker::Job;

constexpr auto typingPause = 600ms;
/// A run that has taken longer is ended for a new one. A shorter one is waited for, as a fresh engine costs more.
constexpr qint64 patienceMs = 2000;

struct Answer {
    Outcome outcome;
    QString padText; ///< as it was run, which for a guess may differ from what was sent
};

Answer buildAndWork(Runner& runner, Task task, std::optional<Liberty> liberty, const Workbench::Work& work,
                    const Waiting& waiting)
{
    Outcome built;
    if (liberty || !work)
        built = runner.build(task, waiting);
    if (liberty && built.status == Status::Ok)
        capture(built, [&] { task.pad.text = followProgram(task.pad.text, *built.program, *liberty); });
    if (!work || built.status != Status::Ok)
        return {built, task.pad.text};
    if (built.program && built.program->kernels.empty()) {
        capture(built, [&] {
            throw InputError("there is no kernel to run; a kernel starts with 'kernel void'", {built.files.value(0)});
        });
        return {built, task.pad.text};
    }
    Outcome worked;
    capture(worked, [&] { worked = work(runner, task, waiting); });
    if (built.program)
        worked.program = built.program;
    return {worked, task.pad.text};
}

Workbench::Work runningWith(const RunOptions& options)
{
    return [options](Runner& runner, const Task& task, const Waiting& waiting) {
        return runner.run(task, options, waiting);
    };
}

} // namespace

Workbench::Workbench(EditorTabs& tabs) : m_tabs(tabs), m_active(tabs)
{
    m_impatience.setSingleShot(true);
    connect(&m_impatience, &QTimer::timeout, this, [this] {
        if (m_worker.jobs.isBusy(RunJob) && m_mayRunByItself)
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
    m_worker.jobs.discard(BuildJob, Running::Drop);
    m_mayRunByItself = false;
    m_startWhenProbed.reset();
    m_program.reset();
    m_result.reset();
    m_previous.reset();
    emit interrupted();
    emit programChanged();
    emit resultChanged();
    emit padTextChanged();
    emit busyChanged();
    m_afterEdit.start(0);
}

void Workbench::onEdited(Document* document)
{
    if (!m_active.uses(document))
        return;
    if (!m_isGuessing)
        scheduleForEdit(*document);
    if (document->isPad())
        emit padTextChanged();
}

void Workbench::scheduleForEdit(const Document& document)
{
    ++m_edits;
    // What the form changes is complete at once; what is typed is not.
    const bool followsAtOnce = m_isAnimating || (m_isLive && m_mayRunByItself);
    const bool isComplete = followsAtOnce && (!document.hasFocus() || !document.isModified());
    m_afterEdit.start(isComplete ? 0ms : typingPause);
    if (isComplete) // sooner than the timer, which waits for the form to be painted
        post([this] { m_afterEdit.remainingTime() == 0 ? followEdits() : void(); });
    emit resultStale();
}

void Workbench::followEdits()
{
    m_afterEdit.stop();
    if (m_isAnimating)
        emit editsSettled();
    else if (m_isLive && m_mayRunByItself && !m_worker.jobs.isBusy(ToolJob))
        run(Cause::Edit);
    else
        build(Cause::Edit);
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
    ++m_edits;
    emit resultStale();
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

void Workbench::run(Cause cause)
{
    start({cause, runningWith({.wantsReferenceData = true})});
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

void Workbench::whenIdle(const std::function<std::function<void()>(Runner&, const std::stop_token&)>& work)
{
    const auto job = [this, work](const std::stop_token& yield) { return work(m_worker.runner, yield); };
    m_worker.jobs.submit(IdleJob, Running::Stop, job, [](const std::function<void()>& done) { done(); });
}

void Workbench::setAnimating(bool isAnimating)
{
    m_isAnimating = isAnimating;
    m_frameTask.reset();
    emit busyChanged();
}

std::optional<Task> Workbench::task()
{
    const Document* pad = m_active.settled();
    if (!pad)
        return std::nullopt;
    return Task{{pad->path(), QString::fromUtf8(pad->bytes())}, m_tabs.unsavedFiles(), m_devices.chosenId()};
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
        m_frameTask = order.cause == Cause::Frame ? present : m_frameTask;
        submit(order, *present);
    }
}

void Workbench::submit(const Order& order, const Task& task)
{
    m_worker.endIdleWork();
    const QPointer<Document> document = m_active.document();
    const Worker::Job job = !order.work ? BuildJob : order.cause == Cause::Tool ? ToolJob : RunJob;
    std::optional<Liberty> liberty;
    if (document->isUntouchedGuess())
        liberty = Liberty::GuessAnew;
    else if (!document->isOnDisk())
        liberty =
            order.work || order.cause == Cause::User || !document->isModified() ? Liberty::Tidy : Liberty::AddLaunch;
    if (order.cause == Cause::Frame && std::exchange(m_editsOfLastFrame, m_edits) == m_edits && m_result)
        liberty.reset(); // the last frame has seen to that

    const bool isStuck = m_worker.jobs.isBusy(RunJob) && m_sinceAnswer.hasExpired(patienceMs);
    if (order.work) {
        m_worker.jobs.discard(BuildJob, Running::Drop);
        m_worker.jobs.stop(ToolJob);
        makeRoom(order.cause);
        if (job == ToolJob)
            m_worker.jobs.discard(RunJob, Running::Stop);
        else if (!m_worker.jobs.isBusy(RunJob) || isStuck)
            m_sinceAnswer.start();
        else if (order.cause != Cause::Frame)
            m_impatience.start(patienceMs + 100);
    }
    m_mayRunByItself |= job == RunJob && order.cause != Cause::Frame;

    const auto work = [=, this](const std::stop_token& stop) {
        return buildAndWork(m_worker.runner, task, liberty, order.work, m_worker.waitingFor(stop));
    };
    const auto done = [=, this, edits = m_edits](const Answer& answer) {
        if (document && document == m_active.document() && !document->isOnDisk() && answer.padText != task.pad.text &&
            document->bytes() == task.pad.text.toUtf8()) {
            const QScopedValueRollback guessing(m_isGuessing, true);
            const auto& program = answer.outcome.program;
            const bool isFresh = !document->isModified() && program &&
                                 answer.padText == followProgram(answer.padText, *program, Liberty::GuessAnew);
            editPad([&](PadEditor& pad) { pad = PadEditor(answer.padText); }, isFresh);
        }
        Task worked = task;
        worked.pad.text = answer.padText;
        m_editsOfOutcome = edits;
        receive(order, worked, answer.outcome);
    };
    m_worker.jobs.submit(job,
                         job == BuildJob             ? Running::Drop
                         : job == ToolJob || isStuck ? Running::Stop
                                                     : Running::Deliver,
                         work, done);
    emit busyChanged();
    if (order.cause != Cause::Frame && (order.work || (order.cause == Cause::User && !m_worker.jobs.isBusy(RunJob))))
        emit activity("building");
}

/// The device, the engine's initial contents, the coming result and the two that are shown would make five copies.
void Workbench::makeRoom(Cause cause)
{
    const auto holds = [](const std::shared_ptr<const RunResult>& result, const auto& isTooLarge) {
        return result && std::ranges::any_of(result->memories, isTooLarge);
    };
    if (cause == Cause::User && holds(m_result, [](const MemoryResult& memory) {
            return memory.contents.sizeBytes() > hugeBytes && !memory.initialKey.isEmpty();
        }))
        showResults(nullptr, nullptr);
    else if (holds(m_previous, [](const MemoryResult& memory) { return memory.contents.sizeBytes() > hugeBytes / 2; }))
        showResults(std::shared_ptr(m_result), nullptr);
}

void Workbench::showResults(const std::shared_ptr<const RunResult>& result,
                            const std::shared_ptr<const RunResult>& previous)
{
    m_previous = previous;
    m_result = result;
    emit resultChanged();
}

void Workbench::receive(const Order& order, const Task& task, const Outcome& outcome)
{
    const bool wasRun = order.work && (order.cause != Cause::Tool || outcome.result);
    m_sinceAnswer.start();
    m_impatience.stop();
    if (!outcome.files.isEmpty() && outcome.files != m_active.files()) {
        m_active.setFiles(outcome.files);
        watchFiles();
    }
    const auto isKnown = [&](const ProgramInfo& program) {
        return order.work && program.wasCached && m_program && !program.source.isEmpty() &&
               program.source == m_program->source && program.options == m_program->options &&
               std::ranges::includes(m_program->types, program.types);
    };
    if (outcome.program && !isKnown(*outcome.program)) {
        // A run looks up only the types that it needs, and the form shows those of other kernels too.
        auto program = std::make_shared<ProgramInfo>(*outcome.program);
        if (m_program)
            program->types.insert(m_program->types.begin(), m_program->types.end());
        m_program = program;
        emit programChanged();
    }
    if (outcome.result) {
        m_editsOfResult = m_editsOfOutcome;
        showResults(outcome.result, std::shared_ptr(m_result));
    }
    if (wasRun && (!outcome.result || !isOutcomeCurrent()))
        emit resultStale();
    if (outcome.status == Status::Crashed || outcome.status == Status::Stopped)
        m_mayRunByItself = false;
    if (outcome.result && (order.cause == Cause::User || order.cause == Cause::Edit))
        emit ran(task, outcome);
    emit finished(outcome, wasRun, order.cause);
    if (order.done)
        order.done(outcome);
    emit busyChanged();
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
    m_mayRunByItself = false;
    for (const Worker::Job job : {RunJob, BuildJob, ToolJob})
        m_worker.jobs.stop(job);
    m_devices.stopMeasuring();
    emit interrupted();
    if (wasBusy && !isBusy()) // it had not begun, so no answer will come
        emit finished({Status::Stopped, "stopped"}, false, Cause::Edit);
    emit busyChanged();
}

bool Workbench::isBusy() const
{
    return m_isAnimating || std::ranges::any_of(std::array{RunJob, BuildJob, ToolJob, MeasureJob},
                                                [this](Worker::Job job) { return m_worker.jobs.isBusy(job); });
}

} // namespace kp
