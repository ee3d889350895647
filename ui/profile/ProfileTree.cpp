#include "ui/profile/ProfileTree.h"

#include "core/jobs/reports/ProfileReports.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

namespace kp {
namespace {

enum Column { Line, Code, Cost, Executions, Active, Sectors, Ways, Columns };

struct Row : QTreeWidgetItem {
    Place place;
    int access = -1;
    std::array<double, Columns> keys{};

    void set(Column column, double key, const QString& now, const QString& before = {})
    {
        keys[column] = key;
        setText(column, before.isEmpty() || before == now ? now : phrase("%1 → %2", before.section(" (", 0, 0), now));
        setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }

    bool operator<(const QTreeWidgetItem& other) const override
    {
        const int column = treeWidget()->sortColumn();
        return column == Code ? text(Code) < other.text(Code)
                              : keys[column] < static_cast<const Row&>(other).keys[column];
    }
};

QString activeText(const ProfiledLine& line)
{
    return line.executions > 0 ? percentText(line.activeShare) : "–";
}

Row* rowFor(const ProfiledAccess& access, const ProfileReport& report, const std::optional<ProfiledAccess>& old)
{
    auto* row = new Row;
    row->place = access.place;
    row->keys[Line] = access.place.column;
    row->setText(Code, phrase("%1 (%2)", access.title(), access.spaceName()));
    row->setForeground(Code, Theme::current().accent);
    const ProfiledAccess& before = old ? *old : access;
    row->set(Cost, access.cost, percentText(report.shareOf(access.cost)));
    row->set(Executions, access.counts.visits, amountText(access.counts.visits));
    row->set(Active, report.activeShareOf(access.counts), percentText(report.activeShareOf(access.counts)));
    row->set(Sectors, access.sectors(), sectorsText(access), sectorsText(before));
    row->set(Ways, access.bankWays(), bankWaysText(access), bankWaysText(before));
    return row;
}

} // namespace

ProfileTree::ProfileTree()
{
    setObjectName("profileTable");
    listWidget({"Line", "Code", "Cost", "Executions", "Active", "Sectors", "Ways"}, this);
    for (const auto& [column, text] : {std::pair(Cost, "The share of the model's cost"),
                                       {Executions, "Over all work-items"},
                                       {Active, "The mean share of the lanes that are active"},
                                       {Sectors, "The sectors of 32 bytes that one request touches"},
                                       {Ways, "The turns that one request takes in local memory's banks"}}) {
        headerItem()->setToolTip(column, text);
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    setIndentation(0);
    setItemsExpandable(false);
    setSortingEnabled(true);
    sortByColumn(Cost, Qt::DescendingOrder);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(48);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Code, QHeaderView::Stretch);
}

void ProfileTree::fill(const ProfileReport& report, const ProfileChange* change)
{
    clear();
    QList<QTreeWidgetItem*> rows;
    for (std::size_t index = 0; index < report.lines.size(); ++index) {
        const ProfiledLine& line = report.lines[index];
        const ProfiledLine before = change ? change->lines[index].value_or(line) : line;
        auto* row = new Row;
        row->place = line.place;
        const bool isInFirst = line.place.file == report.files.value(0);
        row->set(Line, static_cast<double>(index),
                 (isInFirst ? QString() : QFileInfo(line.place.file).fileName() + ':') + toText(line.place.line));
        row->setText(Code, line.text);
        row->set(Cost, line.cost, percentText(report.shareOf(line.cost)));
        row->set(Executions, line.executions, amountText(line.executions), amountText(before.executions));
        row->set(Active, line.activeShare, activeText(line), activeText(before));
        for (std::size_t number = 0; number < report.accesses.size(); ++number) {
            const ProfiledAccess& access = report.accesses[number];
            if (Place{access.place.file, access.place.line} != line.place)
                continue;
            Row* child = rowFor(access, report, change ? change->accesses[number] : std::nullopt);
            child->access = static_cast<int>(number);
            row->addChild(child);
            for (const Column column : {Sectors, Ways})
                row->keys[column] = std::max(row->keys[column], child->keys[column]);
            if (row->access < 0 || access.cost > report.accesses[row->access].cost)
                row->access = child->access;
        }
        rows.append(row);
    }
    addTopLevelItems(rows);
    expandAll();
}

Place ProfileTree::placeOf(const QTreeWidgetItem& row)
{
    return static_cast<const Row&>(row).place;
}

int ProfileTree::accessOf(const QTreeWidgetItem& row)
{
    return static_cast<const Row&>(row).access;
}

void ProfileTree::choose(const Place& place)
{
    QTreeWidgetItem* best = nullptr;
    for (QTreeWidgetItemIterator each(this); *each; ++each) {
        const auto* row = static_cast<const Row*>(*each);
        const bool isCostlier = !best || !best->parent() || row->keys[Cost] > static_cast<Row*>(best)->keys[Cost];
        if (row->place == Place{place.file, place.line} || (row->place == place && isCostlier))
            best = *each;
    }
    setCurrentItem(best);
}

} // namespace kp
