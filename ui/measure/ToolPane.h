#pragma once

#include "ui/session/StaleNote.h"
#include "ui/session/Workbench.h"

namespace kp {

/// What Bench, Profile, Tune and Compare share: a summary with a few tools above the result, which stays when the pad
/// changes, and is then marked.
class ToolPane : public QWidget {
protected:
    ToolPane(Workbench& workbench, const QString& name);

    void compose(const QList<QWidget*>& tools, QWidget* content, const QString& hint);
    /// `done` is called however the work has ended, unless other work has taken its place. The Data panel stays.
    void begin(const Workbench::Work& work, const std::function<void()>& done);
    void showSummary(const QString& text);
    /// As it was before the first result.
    void showEmpty();
    Workbench& workbench() const { return m_workbench; }
    /// Whether the pad that was measured is the active one.
    bool isOfActivePad() const;

private:
    void showAge();

    Workbench& m_workbench;
    LineLabel* m_summary = new LineLabel;
    Pane* m_pane = nullptr;
    StaleNote* m_stale = nullptr;
    std::uint64_t m_edits = 0;
    QPointer<Document> m_pad;
    QString m_padName;
    QString m_emptyHint;
};

/// The first row has the titles.
void fillList(QTreeWidget* list, const QList<QStringList>& rows);

} // namespace kp
