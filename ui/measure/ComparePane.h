#pragma once

#include "core/jobs/measure/Compare.h"
#include "ui/measure/ToolPane.h"

namespace kp {

class DataPanel;

/// A row for each device, with its build messages under it. A click on one whose output differs shows where.
class ComparePane : public ToolPane {
    Q_OBJECT

public:
    ComparePane(Workbench& workbench, DataPanel& data);
    void start();

signals:
    void placeChosen(const kp::Place& place);

private:
    void showRuns();
    void choose(QTreeWidgetItem* item);

    DataPanel& m_data;
    std::vector<DeviceRun> m_runs;
    int m_comparisons = 0;
    std::uint64_t m_edits = 0;
    QTreeWidget* m_list = listWidget({});
};

} // namespace kp
