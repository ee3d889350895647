#include "ui/devices/FormatTable.h"

#include "core/pad/Pad.h"
#include "ui/Theme.h"

#include <QHeaderView>

namespace kp {

FormatTable::FormatTable()
{
    m_kind->addItems(choices::imageKind);
    m_kind->setCurrentText("2d");
    m_access->addItems(choices::access);
    m_grid->setObjectName("formats");
    m_grid->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_grid->setFrameShape(QFrame::NoFrame);
    m_grid->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_grid->horizontalHeader()->setMinimumSectionSize(56);
    fillWith(
        this,
        columnOf({rowOf({new QLabel("Kind"), m_kind, new QLabel("Access"), m_access, m_legend}, 4, 4), m_pane}, 1));
    for (QComboBox* box : {m_kind, m_access})
        connect(box, &QComboBox::currentIndexChanged, this, &FormatTable::refresh);
}

void FormatTable::setEntries(const std::vector<DeviceTree::Entry>& entries, bool onlyDifferences)
{
    m_entries = entries;
    std::erase_if(m_entries, [](const DeviceTree::Entry& entry) { return !entry.device; });
    m_onlyDifferences = onlyDifferences && m_entries.size() > 1;
    refresh();
}

void FormatTable::refresh()
{
    QMap<QString, QStringList> owners;
    QStringList legend;
    for (const DeviceTree::Entry& entry : m_entries) {
        legend.append(phrase("%1: %2", legend.size() + 1, entry.title));
        for (const ImageFormatSet& set : entry.device->description.imageFormats) {
            for (const QString& format : set.kind == m_kind->currentText() && set.access == m_access->currentText()
                                             ? set.formats
                                             : QStringList())
                owners[format].append(toText(legend.size()));
        }
    }
    owners.removeIf([&](const auto& entry) { return m_onlyDifferences && entry.value().size() == legend.size(); });
    m_legend->setLine(legend.size() > 1 ? legend.join("    ") : counted(owners.size(), "format"));
    if (owners.isEmpty())
        return m_pane->showHint(m_entries.empty()   ? "Select a device to see its image formats."
                                : m_onlyDifferences ? "No differences."
                                                    : "No format for this kind and access.");

    m_pane->showContent();
    const FormatGrid grid(owners.keys());
    m_grid->clear();
    m_grid->setRowCount(static_cast<int>(grid.orders.size()));
    m_grid->setColumnCount(static_cast<int>(grid.types.size()));
    m_grid->setVerticalHeaderLabels(grid.orders);
    m_grid->setHorizontalHeaderLabels(QStringList(grid.types).replaceInStrings("_", "\n"));
    for (const auto& [format, numbers] : owners.asKeyValueRange()) {
        const bool isCommon = numbers.size() == legend.size();
        auto* cell = new QTableWidgetItem(isCommon ? "✓" : numbers.join(", "));
        cell->setTextAlignment(Qt::AlignCenter);
        cell->setToolTip(plainToolTip(format));
        cell->setBackground(translucent(isCommon ? Theme::current().success : Theme::current().warning, 40));
        m_grid->setItem(static_cast<int>(grid.orders.indexOf(format.section(' ', 0, 0))),
                        static_cast<int>(grid.types.indexOf(format.section(' ', 1))), cell);
    }
}

} // namespace kp
