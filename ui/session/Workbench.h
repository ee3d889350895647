#pragma once

#include "ui/session/ActivePad.h"
#include "ui/session/Devices.h"
#include "ui/session/FileWatcher.h"
#include "ui/session/GuessFollower.h"
#include "ui/session/Saver.h"
#include "ui/session/ShownResults.h"

namespace kp {

/// What the panels share, and the work on the active pad. It does what its Scheduler decides, on its job thread.
class Workbench : public QObject {
    Q_OBJECT

public:
    using Work = PadWork;

    explicit Workbench(EditorTabs& tabs);

    const EditorTabs& tabs() const { return m_tabs; }
    ActivePad& activePad() { return m_active; }
    Devices& devices() { return m_devices; }
    ShownResults& results() { return m_results; }
    Saver& saver() { return m_saver; }
    /// Ends all work for good. Call it before destroying anything that a job may use.
    void shutDown() { m_worker.jobs.shutDown(); }

    /// The active pad as it stands; nothing if none is open.
    std::optional<Task> task();
    /// Edits the active pad as one step of Undo. An InputError is reported, and then nothing changes.
    void editPad(const std::function<void(PadEditor&)>& edit, bool isGuess = false);
    /// The same with a guess for a kernel of the last program, once that is made.
    void editPadWithGuess(const KernelSignature& kernel,
                          const std::function<void(PadEditor&, const LaunchGuess&)>& edit, bool isGuess = false);
    /// Replaces all but the program by a guess for the first launch's kernel, as one step of Undo.
    void guessAnew();
    /// Gives the buffers that someone looks at; nothing if that is not known yet.
    std::function<std::optional<QStringList>()> lookedAt;
    /// Is asked before Live runs the pad. True if it has seen to that itself, for a paused animation.
    std::function<bool()> repeatsFrame;
    /// For a run whose result is shown.
    RunOptions shownRunOptions() const;

    void run(Cause cause = Cause::User);
    void build(Cause cause = Cause::User);
    void runFrame(const RunOptions& options);
    /// For Sanitize, Bench and their like. It ends the last such work. An outcome's result, if it has one, is shown.
    void useTool(const Work& work, const std::function<void(const Outcome&)>& done);
    /// Completes the shown result with contents that it has left on a far machine. `onFailure` gets the reason.
    void fetch(const QStringList& names, const std::function<void(const QString&)>& onFailure);
    /// Work that nobody waits for. Any other work drops its answer and asks it to yield; the function that it gives is
    /// called on the window's thread.
    void whenIdle(const std::function<std::function<void()>(Runner&, const std::stop_token& yield)>& work);
    /// For a tool's progress: calls the function on the window's thread.
    void post(const std::function<void()>& function) { m_worker.jobs.post(function); }
    void stop();
    bool isBusy() const;
    /// Whether even the work that nobody waits for is done.
    bool isResting() const;
    bool isLive() const { return m_scheduler.isLive(); }
    void setLive(bool isLive) { m_scheduler.setLive(isLive); }
    void setAnimating(bool isAnimating);

signals:
    void padTextChanged();
    void finished(const kp::Outcome& outcome, bool wasRun, kp::Cause cause);
    /// After an ordinary run that gave a result, and before `finished`.
    void ran(const kp::Task& task, const kp::Outcome& outcome);
    /// The user has paused after an edit, during an animation.
    void editsSettled();
    /// What an animation has kept on the device is gone: Stop, another pad or other work has come between.
    void interrupted();
    void busyChanged();
    /// Something will use the device, and may time it.
    void workBegan();
    void stopped();
    void activity(const QString& text);
    /// Something other than a build or a run has failed.
    void failed(const QString& message);

private:
    struct Order {
        Cause cause = Cause::User;
        Work work; ///< null for a build
        std::function<void(const Outcome&)> done;

        Scheduler::Work kind() const;
    };

    void start(const Order& order);
    void submit(const Order& order, const Task& task);
    void clearWayFor(const Order& order);
    void receive(const Order& order, const Task& task, const Outcome& outcome, std::uint64_t edits);
    void warmUp();

    void followDevices();
    void onPadChanged();
    QByteArray fingerprintOf(const Document& pad, const QStringList& files) const;
    void onEdited(Document* document);
    void followEdits();
    void watchFiles();
    void onFileChanged(const QString& path);
    void noteChange();

    EditorTabs& m_tabs;
    ActivePad m_active;
    ShownResults m_results;
    Scheduler m_scheduler;
    GuessFollower m_guesses;
    Saver m_saver;
    FileWatcher m_watcher;

    std::optional<Task> m_frameTask; // what frames run while the user types
    std::optional<Order> m_startWhenProbed;
    QTimer m_afterEdit;
    QTimer m_hangTimer;

    Devices m_devices{m_worker};
    Worker m_worker; // last, so that its jobs end before what they use
};

} // namespace kp
