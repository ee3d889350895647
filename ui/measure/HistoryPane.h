#pragma once

#include "ui/Widgets.h"
#include "ui/measure/History.h"

class QPlainTextEdit;

namespace kp {

class HistoryChart;

/// The active pad's runs, the newest first, and how the present text differs from that of the selected one.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    HistoryPane(History& history, Workbench& workbench);

signals:
    void benchRequested(const kp::PastRun& against);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showChosen();
    /// The selected one, or else the newest. Null if there is none.
    const PastRun* chosen() const;

    History& m_history;
    QTreeWidget* m_list = listWidget({"Run", "At", "Time", "Change", "Against the baseline"});
    QLineEdit* m_name = searchField("runName", "Name this run");
    HistoryChart* m_chart;
    QPlainTextEdit* m_changes;
    LineLabel* m_title = new LineLabel({}, QPalette::PlaceholderText);
    QToolButton* m_pin = textButton("Pin", "Makes this run the baseline, against which each later one is judged");
    Pane* m_pane;
    QTimer m_soon;
};

} // namespace kp
