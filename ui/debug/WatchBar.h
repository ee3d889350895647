#pragma once

#include "ui/data/DataPanel.h"
#include "ui/editor/EditorTabs.h"

#include <QPointer>

class QSpinBox;

namespace kp {

/// Watches an expression, and lets the user choose the pass of a loop and the run of a launch.
class WatchBar : public QWidget {
public:
    WatchBar(Workbench& workbench, DataPanel& data);

    /// The selection on its first line, or else what is at the caret.
    void watchSelection(Document& document);

private:
    void run();
    void unmark();

    Workbench& m_workbench;
    DataPanel& m_data;
    QPointer<Document> m_document; // an indicator in it follows the expression through edits
    LineLabel* m_title = new LineLabel;
    QSpinBox* m_pass;
    QSpinBox* m_run;
};

} // namespace kp
