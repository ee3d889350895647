#pragma once

#include "ui/data/DataPanel.h"
#include "ui/editor/EditorTabs.h"

#include <QPointer>

class QSpinBox;

namespace kp {

/// Watches expressions, and lets the user choose the pass of a loop, the run of a launch and the group for the table.
class WatchBar : public QWidget {
public:
    WatchBar(Workbench& workbench, DataPanel& data);

    /// The selection on its first line, or else what is at the caret. If that is watched already, its watch ends.
    void watchSelection(Document& document);

private:
    /// An indicator in the document follows the expression through edits.
    struct Watch {
        QPointer<Document> document;
        int indicator = 0;
        QString title; ///< empty until it has been recorded

        /// Empty if it has been deleted.
        std::pair<long, long> range() const;
    };

    void run();
    void takeResult(const RunResult& result);
    void takeFailure();
    void endWatches(const std::function<bool(const Watch&)>& isEnding);
    void endOne(int indicator);
    /// Takes the values of those that are not among the titles out of the shown result.
    void keepValuesOf(const QStringList& titles);
    void showTitles();

    Workbench& m_workbench;
    DataPanel& m_data;
    std::vector<Watch> m_watches;
    LineLabel* m_title = new LineLabel;
    QSpinBox* m_pass;
    QSpinBox* m_run;
    QSpinBox* m_group;
    QToolButton* m_remove;
};

} // namespace kp
