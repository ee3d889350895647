#pragma once

#include "core/client/JobThread.h"
#include "core/jobs/DeviceReport.h"
#include "core/jobs/PadEdits.h"
#include "ui/session/ActivePad.h"

#include <QElapsedTimer>

namespace kp {

/// The state that the panels show, and the work that changes it. All blocking calls happen on its job thread.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// Who asked for a build or a run. Only what the user asked for may bring a pane to the front.
    enum class Cause { User, Edit };

    explicit Workbench(EditorTabs& tabs);

    ActivePad& activePad() { return m_active; }
    /// Edits the active pad as one step of Undo. An InputError is reported, and then nothing changes.
    void editPad(const std::function<void(PadEditor&)>& edit, bool isGuess = false);

    void run(Cause cause = Cause::User);
    void build(Cause cause = Cause::User);
    void stop();
    bool isBusy() const;
    /// While it is on, each edit runs the pad again, from the first Run on.
    void setLive(bool isLive) { m_isLive = isLive; }

    /// The last program of the active pad that built, and its last result. Null if there is none.
    const std::shared_ptr<const ProgramInfo>& program() const { return m_program; }
    const std::shared_ptr<const RunResult>& result() const { return m_result; }

    /// Null until the drivers have answered.
    const DeviceReport* devices() const { return m_devices ? &*m_devices : nullptr; }
    const QString& deviceId() const { return m_deviceId; }
    void chooseDevice(const QString& id);
    void probeDevices();
    void measure(const Device& device);

signals:
    void padTextChanged();
    void programChanged();
    void resultChanged();
    /// The result is no longer that of the present text.
    void resultStale();
    void finished(const kp::Outcome& outcome, bool wasRun, kp::Workbench::Cause cause);
    void devicesChanged();
    void deviceChosen();
    /// However the measurement ended.
    void measured();
    void busyChanged();
    void activity(const QString& text);
    /// Something other than a build or a run has failed.
    void failed(const QString& message);

private:
    enum Job { ProbeJob, BuildJob, RunJob, WarmUpJob, MeasureJob };

    void start(bool wantsRun, Cause cause);
    void receive(const Outcome& outcome, bool wasRun, Cause cause, bool isCurrent);
    void onPadChanged();
    void onEdited(Document* document);
    void warmUp();
    Waiting waitingFor(const std::stop_token& stop);

    EditorTabs& m_tabs;
    ActivePad m_active;
    std::shared_ptr<const ProgramInfo> m_program;
    std::shared_ptr<const RunResult> m_result;
    std::optional<DeviceReport> m_devices;
    QString m_deviceId;
    std::uint64_t m_edits = 0;
    bool m_isGuessing = false;
    bool m_isLive = false;
    bool m_mayRunByItself = false;
    std::optional<std::pair<bool, Cause>> m_startWhenProbed; // whether to run, and why
    QTimer m_afterEdit;
    QTimer m_impatience; // while a run waits behind one that may be endless
    QElapsedTimer m_sinceAnswer;

    Runner m_runner;  // used on the job thread alone
    JobThread m_jobs; // last, so that it ends before what its jobs use
};

} // namespace kp
