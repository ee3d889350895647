#pragma once

#include "ui/session/Workbench.h"

namespace kp {

/// Knows whether the shown result was checked, and with what findings. After each quick run it checks by itself, in an
/// engine and on a thread of its own, which any other work ends at once. It then prepares the debugger there.
class Checking : public QObject {
    Q_OBJECT

public:
    enum class State { NoResult, NotChecked, UnderWay, Checked, Sanitized };

    explicit Checking(Workbench& workbench);

    State state() const { return m_state; }
    /// Why the result was not checked, or what the check found.
    const QString& explanation() const { return m_explanation; }
    const std::vector<Finding>& findings() const { return m_found.findings; }
    /// On what could not be checked.
    const std::vector<Diagnostic>& warnings() const { return m_found.checkWarnings; }
    /// Both of those.
    std::vector<Diagnostic> problems() const { return m_found.checkProblems(); }
    /// Whether the text has changed since the findings were made.
    bool isStale() const { return m_edits != m_workbench.results().edits(); }

    bool isPreparingDebugging() const;
    bool isAutomatic() const { return m_isAutomatic; }
    void setAutomatic(bool isAutomatic);
    /// As a tool, with progress and Stop.
    void check(const CheckedRun& mode);

signals:
    void changed();
    void findingsChanged();
    /// A check has ended that nobody waited for. `cause` is that of the run before it.
    void checkedUnasked(const kp::Outcome& outcome, kp::Cause cause);

private:
    struct OfPad {
        QPointer<Document> pad;
        State state = State::NoResult;
        QString explanation;
        Outcome found;
        std::uint64_t edits = 0;
    };

    void switchPad();
    void followRun(const Outcome& outcome, Cause cause);
    void beginWhenResting();
    void prepareDebugging(const Task& task);
    void giveWay();
    void take(const Outcome& outcome, bool sanitizes);
    void setFindings(const Outcome& outcome);
    void setState(State state, const QString& explanation);

    Workbench& m_workbench;
    bool m_isAutomatic;
    State m_state = State::NoResult;
    QString m_explanation;
    Outcome m_found; // only its findings and their warnings
    std::uint64_t m_edits = 0;
    QPointer<Document> m_pad;
    std::vector<OfPad> m_otherPads;

    std::optional<Task> m_task; // of the last run, until it is checked
    Cause m_cause = Cause::User;
    QTimer m_pause;
    Runner m_runner;
    JobThread m_jobs; // last, so that it ends before the runner
};

} // namespace kp
