#pragma once

#include "ui/Widgets.h"
#include "ui/devices/DeviceTree.h"

#include <QComboBox>
#include <QTableWidget>

namespace kp {

/// Image formats as a grid of channel order by type, for one kind of image and one access.
class FormatTable : public QWidget {
public:
    FormatTable();

    /// With several devices, a cell has the numbers of those that have the format.
    void setEntries(const std::vector<DeviceTree::Entry>& entries, bool onlyDifferences);

private:
    void refresh();

    std::vector<DeviceTree::Entry> m_entries;
    bool m_onlyDifferences = false;
    QComboBox* m_kind = new QComboBox;
    QComboBox* m_access = new QComboBox;
    LineLabel* m_legend = new LineLabel({}, QPalette::PlaceholderText);
    QTableWidget* m_grid = new QTableWidget;
    Pane* m_pane = new Pane(m_grid, {});
};

} // namespace kp
