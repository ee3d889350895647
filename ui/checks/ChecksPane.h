#pragma once

#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

namespace kp {

/// The checks of the last run. A click on a failed one goes to its first mismatch, or to its worst.
class ChecksPane : public QWidget {
    Q_OBJECT

public:
    explicit ChecksPane(Workbench& workbench);

signals:
    void mismatchChosen(int check, const kp::Mismatch& mismatch);
    void placeChosen(const kp::Place& place);
    void keepRequested();
    void debugRequested(const QString& memory, std::uint64_t index);

private:
    void refresh();
    void debugMismatch();
    void choose(QTreeWidgetItem* item, int column);

    Workbench& m_workbench;
    QTreeWidget* m_list = listWidget({"Check", "Mismatches", "Worst error", "Result"});
    Pane* m_pane = new Pane(m_list, {});
    QToolButton* m_debug =
        textButton("Debug the mismatch", "Step through the work-item that wrote the first wrong element");
    QToolButton* m_keep = new QToolButton;
};

} // namespace kp
