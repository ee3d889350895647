#pragma once

#include "core/jobs/reports/DeviceReport.h"

#include <QTreeWidget>

namespace kp {

/// Platforms with their devices, and the drivers that cannot be used: of this machine, and of opened reports.
class DeviceTree : public QTreeWidget {
public:
    /// A device, a platform or a driver's problem.
    struct Entry {
        QString title;
        std::vector<Property> rows;
        std::optional<Device> device;
        bool isUsable = true; ///< not from an opened report
        QString machine;
    };

    DeviceTree();

    /// Each report has a title, which is empty for this machine's. The selection stays.
    void setReports(const std::vector<std::pair<QString, DeviceReport>>& reports, const QString& chosenDevice);
    std::vector<Entry> selection() const;
    /// Adds the first device of the last report to the selection.
    void selectLastReport();

private:
    QTreeWidgetItem* addEntry(QTreeWidgetItem* parent, const QString& text, Entry entry);
    void addReport(QTreeWidgetItem* parent, const QString& title, const DeviceReport& report);

    std::vector<Entry> m_entries;
    std::vector<QTreeWidgetItem*> m_items;
    std::size_t m_lastReportStart = 0;
};

} // namespace kp
