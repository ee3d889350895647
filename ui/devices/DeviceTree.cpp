#include "ui/devices/DeviceTree.h"

#include "core/jobs/reports/DeviceSummary.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QFileInfo>

namespace kp {

DeviceTree::DeviceTree()
{
    setObjectName("deviceTree");
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
}

QTreeWidgetItem* DeviceTree::addEntry(QTreeWidgetItem* parent, const QString& text, Entry entry)
{
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setToolTip(0, plainToolTip(text));
    m_entries.push_back(std::move(entry));
    return m_items.emplace_back(item);
}

void DeviceTree::addReport(QTreeWidgetItem* parent, const QString& title, const DeviceReport& report)
{
    const std::vector<Device> all = report.list.devices();
    auto device = all.begin();
    if (all.empty() && title.isEmpty())
        addEntry(parent, "No OpenCL device", {"No device", {summaryRow("Advice", report.list.noDeviceAdvice())}})
            ->setIcon(0, themedIcon("warning", &Theme::warning));
    for (const ListedPlatform& platform : report.list.platforms) {
        const PlatformDescription& description = platform.description;
        std::vector<Property> rows{summaryRow("Devices", toText(description.devices.size())),
                                   summaryRow("Library", platform.library)};
        if (!platform.hint().isEmpty())
            rows.push_back(summaryRow("Hint", platform.hint()));
        rows.insert(rows.end(), description.properties.rows.begin(), description.properties.rows.end());
        const QString platformName = description.name() + (platform.machine.isEmpty() ? "" : " on " + platform.machine);
        QTreeWidgetItem* item = addEntry(parent, platformName + (description.devices.empty() ? " (no devices)" : ""),
                                         {.title = platformName, .rows = rows, .machine = platform.machine});
        for (std::size_t index = 0; index < description.devices.size(); ++index, ++device) {
            const QString name = device->title();
            addEntry(item, device->id + "  " + device->description.title(),
                     {title.isEmpty() ? name : phrase("%1: %2", title, name),
                      allRows(report.list, *device, report.peaks), *device, title.isEmpty(), device->machine})
                ->setIcon(0, themedIcon("device"));
        }
    }
    for (const DriverProblem& problem : report.list.problems) {
        const QString name = QFileInfo(problem.driver).fileName();
        const bool isMachine = problem.driver == problem.machine;
        const QString where = isMachine || problem.machine.isEmpty() ? QString() : " on " + problem.machine;
        addEntry(parent, name + where + (isMachine ? " (not reached)" : " (unusable)"),
                 {.title = name,
                  .rows = {summaryRow(isMachine ? "Machine" : "Driver", problem.driver),
                           summaryRow("Problem", problem.message)},
                  .machine = problem.machine})
            ->setIcon(0, themedIcon("error", &Theme::error));
    }
}

void DeviceTree::setReports(const std::vector<std::pair<QString, DeviceReport>>& reports, const QString& chosenDevice)
{
    QStringList selected;
    for (const QTreeWidgetItem* item : selectedItems())
        selected.append(item->text(0) + m_entries[std::ranges::find(m_items, item) - m_items.begin()].title);
    {
        const QSignalBlocker quiet(this);
        clear();
        m_entries.clear();
        m_items.clear();
        for (const auto& [title, report] : reports) {
            QTreeWidgetItem* parent = title.isEmpty() ? invisibleRootItem() : new QTreeWidgetItem(this, {title});
            if (!title.isEmpty())
                parent->setFlags(Qt::ItemIsEnabled);
            m_lastReportStart = m_items.size();
            addReport(parent, title, report);
        }
        expandAll();
        QTreeWidgetItem* fallback = m_items.empty() ? nullptr : m_items.front();
        for (std::size_t index = 0; index < m_items.size(); ++index) {
            const Entry& entry = m_entries[index];
            m_items[index]->setSelected(selected.contains(m_items[index]->text(0) + entry.title));
            fallback = entry.isUsable && entry.device && entry.device->id == chosenDevice ? m_items[index] : fallback;
        }
        if (selectedItems().isEmpty())
            setCurrentItem(fallback);
    }
    emit itemSelectionChanged();
}

void DeviceTree::selectLastReport()
{
    const auto first = std::find_if(m_entries.begin() + static_cast<std::ptrdiff_t>(m_lastReportStart), m_entries.end(),
                                    [](const Entry& entry) { return entry.device.has_value(); });
    if (first != m_entries.end())
        m_items[first - m_entries.begin()]->setSelected(true);
}

std::vector<DeviceTree::Entry> DeviceTree::selection() const
{
    std::vector<Entry> chosen;
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        if (m_items[index]->isSelected())
            chosen.push_back(m_entries[index]);
    }
    return chosen;
}

} // namespace kp
