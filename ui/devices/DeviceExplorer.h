#pragma once

#include "ui/devices/FormatTable.h"
#include "ui/session/Workbench.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace kp {

/// A window of its own with every property of the devices, to search, compare, measure and export.
class DeviceExplorer : public QWidget {
    Q_OBJECT

public:
    DeviceExplorer(Workbench& workbench, QWidget* parent);

    /// Adds another machine's report, and sets its first device beside the selected ones.
    void openReport(const QString& path);
    /// Markdown for a name that ends in .md, and else JSON.
    void exportReport(const QString& path);

private:
    QWidget* makeToolRow();
    void listDevices();
    void showSelection();
    void askAndExport(const QString& proposed);

    Workbench& m_workbench;
    std::vector<std::pair<QString, DeviceReport>> m_opened;
    DeviceTree* m_devices = new DeviceTree;
    QTreeWidget* m_properties = listWidget({});
    FormatTable* m_formats = new FormatTable;
    QLineEdit* m_search = new QLineEdit;
    QCheckBox* m_onlyDifferences = new QCheckBox("Differences only");
    QPushButton* m_measure = new QPushButton("Measure");
    LineLabel* m_status = new LineLabel;
    bool m_isMeasuring = false;
};

} // namespace kp
