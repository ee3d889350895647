#include "ui/session/Workbench.h"

#include <QScopedValueRollback>
#include <QSettings>

namespace kp {
namespace {

using namespace std::chrono_literals;
using Running = JobThread::Running;

constexpr auto typingPause = 600ms;
/// A run that has taken longer is ended for a new one. A shorter one is waited for, as a fresh engine costs more.
constexpr qint64 patienceMs = 2000;

struct Answer {
    Outcome outcome;
    QString padText; ///< as it was run, which for a guess may differ from what was sent
};

Answer buildAndRun(Runner& runner, Task task, std::optional<Liberty> liberty, bool wantsRun, const Waiting& waiting)
{
    Outcome built;
    if (liberty || !wantsRun)
        built = runner.build(task, waiting);
    if (liberty && built.status == Status::Ok)
        capture(built, [&] { task.pad.text = followProgram(task.pad.text, *built.program, *liberty); });
    if (!wantsRun || built.status != Status::Ok)
        return {built, task.pad.text};
    if (built.program && built.program->kernels.empty()) {
        capture(built, [&] {
            throw InputError("there is no kernel to run; a kernel starts with 'kernel void'", {built.files.value(0)});
        });
        return {built, task.pad.text};
    }
    Outcome ran = runner.run(task, {.wantsReferenceData = true}, waiting);
    if (built.program)
        ran.program = built.program;
    return {ran, task.pad.text};
}

} // namespace

Workbench::Workbench(EditorTabs& tabs) : m_tabs(tabs), m_active(tabs)
{
    m_impatience.setSingleShot(true);
    connect(&m_impatience, &QTimer::timeout, this, [this] {
        if (m_jobs.isBusy(RunJob) && m_mayRunByItself)
            start(true, Cause::Edit);
    });
    m_afterEdit.setSingleShot(true);
    connect(&m_afterEdit, &QTimer::timeout, this, [this] { start(m_isLive && m_mayRunByItself, Cause::Edit); });
    connect(&m_active, &ActivePad::changed, this, &Workbench::onPadChanged);
    connect(&m_active, &ActivePad::failed, this, &Workbench::failed);
    connect(&tabs, &EditorTabs::edited, this, &Workbench::onEdited);
    probeDevices();
}

Waiting Workbench::waitingFor(const std::stop_token& stop)
{
    return {.stop = stop,
            .onActivity = [this](const QString& text) { m_jobs.post([this, text] { emit activity(text); }); }};
}

void Workbench::onPadChanged()
{
    m_jobs.discard(RunJob, Running::Stop);
    m_jobs.discard(BuildJob, Running::Drop);
    m_mayRunByItself = false;
    m_startWhenProbed.reset();
    m_program.reset();
    m_result.reset();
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
    if (document->isPad())
        emit padTextChanged();
    if (m_isGuessing)
        return;
    ++m_edits;
    emit resultStale();
    // What the form changes is complete at once; what is typed is not.
    m_afterEdit.start(m_isLive && m_mayRunByItself && !document->hasFocus() ? 0ms : typingPause);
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
            document->replaceBytes(pad.text().toUtf8());
    } catch (const InputError& error) {
        emit failed(error.message());
    }
}

void Workbench::run(Cause cause)
{
    start(true, cause);
}

void Workbench::build(Cause cause)
{
    start(false, cause);
}

void Workbench::start(bool wantsRun, Cause cause)
{
    m_tabs.reloadChangedFiles();
    const QPointer<Document> document = m_active.settled();
    m_afterEdit.stop();
    if (!document) {
        if (cause == Cause::User)
            emit failed("there is nothing to run: open a kernel or a pad");
        return;
    }
    if (m_jobs.isBusy(ProbeJob)) { // only then is it known which device is meant
        if (wantsRun || !m_startWhenProbed)
            m_startWhenProbed = {wantsRun, cause};
        emit activity("looking for devices");
        return;
    }
    const Task task{{document->path(), QString::fromUtf8(document->bytes())}, m_tabs.unsavedFiles(), m_deviceId};
    std::optional<Liberty> liberty;
    if (document->isUntouchedGuess())
        liberty = Liberty::GuessAnew;
    else if (!document->isOnDisk())
        liberty = wantsRun || cause == Cause::User || !document->isModified() ? Liberty::Tidy : Liberty::AddLaunch;
    const bool isStuck = m_jobs.isBusy(RunJob) && m_sinceAnswer.hasExpired(patienceMs);
    if (wantsRun) {
        m_jobs.discard(BuildJob, Running::Drop);
        if (!m_jobs.isBusy(RunJob) || isStuck)
            m_sinceAnswer.start();
        else
            m_impatience.start(patienceMs + 100);
    }
    m_mayRunByItself |= wantsRun;

    const auto work = [=, this](const std::stop_token& stop) {
        return buildAndRun(m_runner, task, liberty, wantsRun, waitingFor(stop));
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
        receive(answer.outcome, wantsRun, cause, edits == m_edits);
    };
    m_jobs.submit(wantsRun ? RunJob : BuildJob,
                  !wantsRun ? Running::Drop
                  : isStuck ? Running::Stop
                            : Running::Deliver,
                  work, done);
    emit busyChanged();
    if (wantsRun || (cause == Cause::User && !m_jobs.isBusy(RunJob)))
        emit activity("building");
}

void Workbench::receive(const Outcome& outcome, bool wasRun, Cause cause, bool isCurrent)
{
    m_sinceAnswer.start();
    m_impatience.stop();
    if (!outcome.files.isEmpty())
        m_active.setFiles(outcome.files);
    if (outcome.program) {
        // A run looks up only the types that it needs, and the form shows those of other kernels too.
        auto program = std::make_shared<ProgramInfo>(*outcome.program);
        if (m_program)
            program->types.insert(m_program->types.begin(), m_program->types.end());
        m_program = program;
        emit programChanged();
    }
    if (outcome.result) {
        m_result = outcome.result;
        emit resultChanged();
    }
    if (wasRun && (!outcome.result || !isCurrent))
        emit resultStale();
    if (outcome.status == Status::Crashed || outcome.status == Status::Stopped)
        m_mayRunByItself = false;
    emit finished(outcome, wasRun, cause);
    emit busyChanged();
    warmUp();
}

void Workbench::warmUp()
{
    if (isBusy())
        return;
    const auto work = [this, id = m_deviceId](const std::stop_token& stop) {
        m_runner.warmUp(id, {stop});
        return true;
    };
    m_jobs.submit(WarmUpJob, Running::Drop, work, [](bool) {});
}

void Workbench::stop()
{
    const bool wasBusy = isBusy();
    m_afterEdit.stop();
    m_mayRunByItself = false;
    for (const Job job : {RunJob, BuildJob, MeasureJob})
        m_jobs.stop(job);
    if (!m_jobs.isBusy(MeasureJob))
        emit measured();
    if (wasBusy && !isBusy()) // it had not begun, so no answer will come
        emit finished({Status::Stopped, "stopped"}, false, Cause::Edit);
    emit busyChanged();
}

bool Workbench::isBusy() const
{
    return m_jobs.isBusy(RunJob) || m_jobs.isBusy(BuildJob) || m_jobs.isBusy(MeasureJob);
}

void Workbench::chooseDevice(const QString& id)
{
    if (id == m_deviceId || !m_devices)
        return;
    m_deviceId = id;
    QSettings().setValue("device", m_devices->list.choose(id).key().section('|', 0, 1));
    emit deviceChosen();
    ++m_edits;
    emit resultStale();
    m_afterEdit.start(0);
}

void Workbench::probeDevices()
{
    const auto work = [this](const std::stop_token& stop) {
        std::pair<DeviceList, Outcome> answer;
        capture(answer.second, [&] { answer.first = m_runner.probeAgain(true, {stop}); });
        return answer;
    };
    m_jobs.submit(ProbeJob, Running::Drop, work, [this](const std::pair<DeviceList, Outcome>& answer) {
        m_devices = {answer.first, storedPeaks()};
        QString choice = qEnvironmentVariable("KERNELPAD_DEVICE");
        for (const Device& device : m_devices->list.devices()) {
            if (choice.isEmpty() && device.key().section('|', 0, 1) == QSettings().value("device"))
                choice = device.id;
        }
        Outcome chosen = answer.second;
        m_deviceId.clear();
        capture(chosen, [&] { m_deviceId = m_devices->list.choose({}).id; });
        capture(chosen, [&] { m_deviceId = m_devices->list.choose(choice).id; });
        emit devicesChanged();
        emit deviceChosen();
        if (chosen.status != Status::Ok)
            emit failed(answer.second.status != Status::Ok ? answer.second.message : chosen.message);
        if (const auto waiting = std::exchange(m_startWhenProbed, {}))
            start(waiting->first, waiting->second);
    });
}

void Workbench::measure(const Device& device)
{
    const auto work = [this, device](const std::stop_token& stop) {
        std::pair<Peaks, Outcome> answer;
        capture(answer.second, [&] { answer.first = m_runner.measure(device, waitingFor(stop)); });
        return answer;
    };
    m_jobs.submit(MeasureJob, Running::Deliver, work, [this, device](const std::pair<Peaks, Outcome>& answer) {
        if (answer.second.status == Status::Ok) {
            storePeaks(device, answer.first);
            m_devices->peaks[device.key()] = answer.first;
            emit devicesChanged();
        } else {
            emit failed("the measurement did not finish: " + answer.second.message);
        }
        emit measured();
        emit busyChanged();
    });
    emit busyChanged();
}

} // namespace kp
