#pragma once

#include "ui/session/Workbench.h"

#include <QTime>

#include <deque>

namespace kp {

struct PastRun {
    int number = 0;
    QTime time;
    PadSource pad;
    FileTexts texts;   ///< of all its files but the data
    QStringList files; ///< those, in the program's order
    /// The tabs that had those files, where there were any. A name may pass to another tab, so it proves nothing.
    QMap<QString, QPointer<Document>> documents;
    QMap<QString, std::shared_ptr<const QString>> drafts; ///< for files that were on no disk, where they went
    QString device;
    Status status = Status::Ok;
    std::int64_t durationNs = 0;
    QString change; ///< from the run before it
    QString verdict;

    /// To run it again, with the data files as they are now.
    Task task() const { return {pad, Snapshot(texts)}; }
};

/// The runs of each open pad, and the verdict on the last one against the one that is pinned.
class History : public QObject {
    Q_OBJECT

public:
    History(Workbench& workbench, EditorTabs& tabs);

    /// Those of the active pad, the newest last.
    const std::deque<PastRun>& runs() { return record().runs; }
    /// Null if there is none.
    const PastRun* find(int number);
    const PastRun* baseline() { return find(record().pinned); }
    /// 0 for none.
    void pin(int number);
    void pinLast();
    /// While Bench gives a verdict of its own, until the next run.
    void withdrawVerdict();
    /// Puts its text back into the tabs, where Undo can take it away again.
    void restore(const PastRun& run);
    /// The text that one of a run's files has now, wherever it has been saved since. Throws InputError.
    QByteArray presentText(const PastRun& run, const QString& path) const;

signals:
    void changed();
    /// Empty without a baseline.
    void verdictChanged(const QString& text);

private:
    struct Record {
        std::deque<PastRun> runs;
        int pinned = 0;
        std::shared_ptr<const RunResult> pinnedResult;
    };

    Record& record() { return m_records[m_workbench.activePad().document()]; }
    void add(const Task& task, const Outcome& outcome);
    void judge();
    void showVerdict(const QString& verdict);
    QString presentPath(const PastRun& run, const QString& path) const;

    Workbench& m_workbench;
    EditorTabs& m_tabs;
    std::map<const QObject*, Record> m_records; // by pad
    std::weak_ptr<const RunResult> m_lastResult;
    QTimer m_quiet; // Live's runs must not wait for verdicts
};

} // namespace kp
