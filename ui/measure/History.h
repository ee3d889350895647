#pragma once

#include "core/jobs/measure/Timing.h"
#include "ui/measure/HistoryFile.h"
#include "ui/session/Workbench.h"

#include <deque>

namespace kp {

struct PastRun : StoredRun {
    /// The tabs that had its files, where there were any. A name may pass to another tab, so it proves nothing.
    QMap<QString, QPointer<Document>> documents;
    QMap<QString, std::shared_ptr<const QString>> drafts; ///< for files that were on no disk, where they went

    /// Where one of its files is now, apart from the pad. Empty if its tab was closed without saving.
    QString presentPath(const QString& path, const QStringList& presentSources) const;
};

/// The runs of each open pad, and the verdict on the last one against the one that is pinned.
class History : public QObject {
    Q_OBJECT

public:
    History(Workbench& workbench, EditorTabs& tabs);
    ~History() override;

    /// Those of the active pad, the newest last.
    const std::deque<PastRun>& runs() { return record().runs; }
    /// Null if there is none.
    const PastRun* find(int number);
    const PastRun* baseline() { return find(record().pinned); }
    /// 0 for none.
    void pin(int number);
    void pinLast();
    /// A run with a name is kept when older ones make room.
    void setName(int number, const QString& name);
    /// To the last run if that had the same text, and else as a run of its own.
    void addBench(const Task& task, const Outcome& outcome, const Timing& timing);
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
    /// The runs cannot be read or stored; with an empty text, they can again.
    void alert(const QString& subject, const QString& text);

private:
    struct Record {
        std::deque<PastRun> runs;
        int pinned = 0;
        std::shared_ptr<const RunResult> pinnedResult;
        QString storedAs; ///< the pad's path when its file was last read or written
        bool wasDraft = false;
        bool isUnstored = false;
        bool isUnreadable = false; ///< its file is then left alone
    };

    Record& record();
    void noteChange();
    void store(const Document& pad, Record& record);
    void storeAll();
    void forget(const Document& pad);
    PastRun runOf(const Task& task, const Outcome& outcome);
    void append(const PastRun& run);
    void add(const Task& task, const Outcome& outcome);
    void judge();
    void showVerdict(const QString& verdict);
    QString presentPath(const PastRun& run, const QString& path) const;

    Workbench& m_workbench;
    EditorTabs& m_tabs;
    std::map<const Document*, Record> m_records; // by pad
    std::weak_ptr<const RunResult> m_lastResult;
    QTimer m_quiet; // Live's runs must not wait for verdicts
    QTimer m_storeSoon;
    int m_writes = 0;
    JobThread m_disk;
};

} // namespace kp
