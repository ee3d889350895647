#include "ui/devices/PropertyTree.h"

#include "core/jobs/reports/DeviceSummary.h"
#include "core/jobs/reports/ExtensionNotes.h"
#include "core/pad/Pad.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QScrollBar>

namespace kp {
namespace {

/// One row for each name that any entry has.
std::vector<const Property*> unitedRows(const std::vector<DeviceTree::Entry>& entries)
{
    std::vector<const Property*> rows;
    QSet<QString> seen;
    for (const DeviceTree::Entry& entry : entries) {
        for (const Property& row : entry.rows) {
            if (!seen.contains(row.name))
                rows.push_back(&row);
            seen.insert(row.name);
        }
    }
    return rows;
}

/// The well-known extensions and features that no entry has, so that a search for one gets an answer.
std::vector<Property> lackingRows(const std::vector<DeviceTree::Entry>& entries)
{
    std::vector<Property> rows;
    for (const QString& name : notedExtensions()) {
        if (std::ranges::all_of(
                entries, [&](const DeviceTree::Entry& entry) { return entry.device && !findNamed(entry.rows, name); }))
            rows.push_back({name, "Not supported", name, Value::ofText({}), extensionNote(name)});
    }
    return rows;
}

QTreeWidgetItem* groupItem(QTreeWidget& tree, const QString& title)
{
    if (const auto found = tree.findItems(title, Qt::MatchExactly); !found.isEmpty())
        return found.front();
    auto* item = new QTreeWidgetItem({title});
    tree.insertTopLevelItem(title == "Measured" ? std::min(1, tree.topLevelItemCount()) : tree.topLevelItemCount(),
                            item);
    QFont font = tree.font();
    font.setBold(true);
    item->setFont(0, font);
    item->setFirstColumnSpanned(true);
    item->setExpanded(true);
    return item;
}

} // namespace

void showProperties(QTreeWidget& tree, const std::vector<DeviceTree::Entry>& entries, const QString& search,
                    bool onlyDifferences)
{
    const bool isComparison = entries.size() > 1;
    const int scrolled = tree.verticalScrollBar()->value();
    QStringList titles{"Property"};
    for (const DeviceTree::Entry& entry : entries)
        titles.append(isComparison ? entry.title : "Value");
    titles += isComparison ? QStringList{"Name"} : QStringList{"Name", "Raw value"};
    tree.clear();
    tree.setColumnCount(static_cast<int>(titles.size()));
    tree.setHeaderLabels(titles);

    const std::vector<Property> lacking =
        search.trimmed().isEmpty() || entries.empty() ? std::vector<Property>() : lackingRows(entries);
    std::vector<const Property*> rows = unitedRows(entries);
    for (const Property& row : lacking)
        rows.insert(rows.begin() + (&row - lacking.data()), &row);
    for (const Property* row : rows) {
        QStringList cells{row->label};
        bool differs = false;
        for (const DeviceTree::Entry& entry : entries) {
            const Property* own = findNamed(entry.rows, row->name);
            cells.append(own ? own->text : entry.device && !extensionNote(row->name).isEmpty() ? "not supported" : "–");
            differs |= own ? own->text != row->text || rawText(*own) != rawText(*row) : row->group != "Not supported";
        }
        const bool isQueried = row->name.startsWith("CL_");
        cells.append(isQueried ? row->name : row->group == "Not supported" ? row->text : QString());
        if (!isComparison)
            cells.append(isQueried ? rawText(*row) : QString());
        const QString searched = cells.join(' ') + ' ' + row->group;
        if ((isComparison && onlyDifferences && !differs) ||
            !std::ranges::all_of(search.split(' '),
                                 [&](const QString& word) { return searched.contains(word, Qt::CaseInsensitive); }))
            continue;

        QTreeWidgetItem* group = groupItem(tree, row->group);
        auto* item = new QTreeWidgetItem(group, cells);
        for (int column = 1; column < cells.size(); ++column) {
            if (column > std::ssize(entries) || !row->value)
                item->setForeground(column,
                                    column > std::ssize(entries) ? Theme::current().muted : Theme::current().warning);
            else if (differs)
                item->setBackground(column, translucent(Theme::current().warning, 28));
        }
        // A long bit field or list is readable as one line each.
        static const QRegularExpression separator(R"( \| |, )");
        for (const QString& part : !isComparison && isQueried && row->text.size() > 48 && row->text.count(separator) > 1
                                       ? row->text.split(separator)
                                       : QStringList())
            new QTreeWidgetItem(item, {{}, part});
    }
    if (tree.topLevelItemCount() == 0 && !entries.empty())
        groupItem(tree, search.trimmed().isEmpty() ? "No differences" : "Nothing matches the search");
    tree.setColumnWidth(0, 290);
    for (int column = 1; column + 1 < titles.size(); ++column)
        tree.setColumnWidth(
            column,
            isComparison ? std::max(200, (tree.viewport()->width() - 440) / static_cast<int>(entries.size())) : 280);
    tree.verticalScrollBar()->setValue(scrolled);
}

} // namespace kp
