#pragma once

#include "core/jobs/PadEdits.h"
#include "ui/session/ActivePad.h"
#include "ui/session/Devices.h"
#include "ui/session/FileWatcher.h"

#include <QElapsedTimer>

namespace kp {

/// The state that the panels show, and the work that changes it. All blocking calls happen on its job thread.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// Who asked for a build or a run. Only what the user asked for may bring a pane to the front.
    enum class Cause { User, Edit, Frame, Tool };
    /// Work on the active pad, done on the job thread. It is given the pad with its launch guessed, if need be.
    using Work = std::function<Outcome(Runner&, const Task&, const Waiting&)>;

    explicit Workbench(EditorTabs& tabs);

    ActivePad& activePad() { return m_active; }
    Devices& devices() { return m_devices; }
    /// Edits the active pad as one step of Undo. An InputError is reported, and then nothing changes.
    void editPad(const std::function<void(PadEditor&)>& edit, bool isGuess = false);

    void run(Cause cause = Cause::User);
    void build(Cause cause = Cause::User);
    void runFrame(const RunOptions& options);
    /// For Sanitize, Bench and their like. It ends the last such work. An outcome's result, if it has one, is shown.
    void useTool(const Work& work, const std::function<void(const Outcome&)>& done);
    /// Work that nobody waits for. Any other work drops its answer and asks it to yield; the function that it gives is
    /// called on the window's thread.
    void whenIdle(const std::function<std::function<void()>(Runner&, const std::stop_token& yield)>& work);
    /// For a tool's progress: calls the function on the window's thread.
    void post(const std::function<void()>& function) { m_worker.jobs.post(function); }
    /// The active pad as it stands; nothing if none is open.
    std::optional<Task> task();
    void stop();
    bool isBusy() const;
    /// Whether the last outcome is that of the present text.
    bool isOutcomeCurrent() const { return m_editsOfOutcome == m_edits; }
    /// The same for the last run that gave a result.
    bool isResultCurrent() const { return m_editsOfResult == m_edits; }
    /// Grows with each change to what would run.
    std::uint64_t edits() const { return m_edits; }
    /// While it is on, each edit runs the pad again, from the first Run on.
    void setLive(bool isLive) { m_isLive = isLive; }
    /// While it is on, edits start nothing, since the next frame takes them up.
    void setAnimating(bool isAnimating);

    /// The last program of the active pad that built, and its last result. Null if there is none.
    const std::shared_ptr<const ProgramInfo>& program() const { return m_program; }
    const std::shared_ptr<const RunResult>& result() const { return m_result; }

    const std::shared_ptr<const RunResult>& previousResult() const { return m_previous; }
    /// Shows a result that a tool has kept, with another one to compare it with.
    void showResults(const std::shared_ptr<const RunResult>& result, const std::shared_ptr<const RunResult>& previous);

signals:
    void padTextChanged();
    void programChanged();
    void resultChanged();
    /// The result is no longer that of the present text.
    void resultStale();
    void finished(const kp::Outcome& outcome, bool wasRun, kp::Workbench::Cause cause);
    /// After an ordinary run that gave a result, and before `finished`.
    void ran(const kp::Task& task, const kp::Outcome& outcome);
    /// The user has paused after an edit, during an animation.
    void editsSettled();
    /// What an animation has kept on the device is gone: Stop, another pad or other work has come between.
    void interrupted();
    void busyChanged();
    void activity(const QString& text);
    /// Something other than a build or a run has failed.
    void failed(const QString& message);

private:
    struct Order {
        Cause cause = Cause::User;
        Work work; ///< null for a build
        std::function<void(const Outcome&)> done;
    };

    void start(const Order& order);
    void submit(const Order& order, const Task& task);
    void makeRoom(Cause cause);
    void onFileChanged(const QString& path);
    void noteChange();
    void watchFiles();
    void receive(const Order& order, const Task& task, const Outcome& outcome);
    void onPadChanged();
    void onEdited(Document* document);
    void scheduleForEdit(const Document& document);
    void followEdits();
    void warmUp();
    void followDevices();

    EditorTabs& m_tabs;
    ActivePad m_active;
    std::shared_ptr<const ProgramInfo> m_program;
    std::shared_ptr<const RunResult> m_result;
    std::shared_ptr<const RunResult> m_previous;

    std::uint64_t m_edits = 1;
    std::uint64_t m_editsOfLastFrame = 0;
    std::uint64_t m_editsOfOutcome = 0;
    std::uint64_t m_editsOfResult = 0;
    bool m_isGuessing = false;
    bool m_isLive = false;
    bool m_mayRunByItself = false;
    bool m_isAnimating = false;
    std::optional<Task> m_frameTask; // what frames run while the user types
    std::optional<Order> m_startWhenProbed;
    FileWatcher m_watcher;
    QTimer m_afterEdit;
    QTimer m_impatience; // while a run waits behind one that may be endless
    QElapsedTimer m_sinceAnswer;

    Devices m_devices{m_worker};
    Worker m_worker; // last, so that its jobs end before what they use
};

} // namespace kp
