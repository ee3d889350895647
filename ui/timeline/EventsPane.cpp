#include "ui/timeline/EventsPane.h"

#include "ui/Theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

namespace kp {
namespace {

constexpr std::array eventColumns{"Name", "Command", "Queued", "Submitted", "Started", "Ended", "Duration", ""};
constexpr int barColumn = eventColumns.size() - 1;
constexpr const char* emptyEventsHint = "After a run, each write, launch, copy and read appears here with its times.";

class EventModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setResult(const std::shared_ptr<const RunResult>& result)
    {
        beginResetModel();
        m_result = result;
        endResetModel();
    }

    int rowCount(const QModelIndex&) const override { return m_result ? static_cast<int>(m_result->events.size()) : 0; }
    int columnCount(const QModelIndex&) const override { return eventColumns.size(); }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        return role == Qt::DisplayRole && section <= barColumn ? eventColumns[section] : QVariant();
    }

    /// The user role is the event's span, as fractions of the whole run.
    QVariant data(const QModelIndex& index, int role) const override
    {
        const CommandEvent& event = m_result->events[index.row()];
        const int column = index.column();
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue(Qt::AlignVCenter | (column < 2 ? Qt::AlignLeft : Qt::AlignRight));
        if (role == Qt::UserRole && event.timesNs && m_result->events.back().timesNs) {
            const auto whole = static_cast<double>(std::max<std::int64_t>(m_result->events.back().timesNs->back(), 1));
            return QPointF(static_cast<double>((*event.timesNs)[2]) / whole,
                           static_cast<double>((*event.timesNs)[3]) / whole);
        }
        if (role != Qt::DisplayRole || column == barColumn)
            return {};
        if (column < 2)
            return column == 0 ? event.name : event.command;
        return event.timesNs ? durationText(static_cast<double>(column == barColumn - 1 ? event.durationNs()
                                                                                        : (*event.timesNs)[column - 2]))
                             : "–";
    }

private:
    std::shared_ptr<const RunResult> m_result;
};

class SpanDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QVariant span = index.data(Qt::UserRole);
        const QRectF lane = option.rect.adjusted(10, 5, -10, -5);
        if (span.isValid()) {
            const QPointF times = span.toPointF();
            painter->fillRect(QRectF(lane.x() + times.x() * lane.width(), lane.y(),
                                     std::max(2.0, (times.y() - times.x()) * lane.width()), lane.height()),
                              index.siblingAtColumn(1).data() == "kernel" ? Theme::current().success
                                                                          : Theme::current().accent);
        }
    }
};

} // namespace

EventsPane::EventsPane(Workbench& workbench)
{
    auto* model = new EventModel(this);
    auto* view = new QTableView;
    view->setObjectName("events");
    view->setModel(model);
    view->setItemDelegateForColumn(barColumn, new SpanDelegate(view));
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->horizontalHeader()->setStretchLastSection(true);
    view->horizontalHeader()->setHighlightSections(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    auto* note = new LineLabel({}, QPalette::PlaceholderText);
    auto* pane = new Pane(columnOf({view, rowOf({note}, 0, 2)}, 0), emptyEventsHint);
    fillWith(this, pane);

    connect(&workbench, &Workbench::resultChanged, this, [=, &workbench] {
        const auto& result = workbench.result();
        model->setResult(result);
        if (!result || result->events.empty())
            return pane->showHint(emptyEventsHint);
        pane->showContent();
        const QString wall = durationText(static_cast<double>(result->launchWallNs));
        note->setLine(
            (result->hasDeviceTimes
                 ? phrase("The launches took %1 on the device, and %2 by the clock.",
                          durationText(static_cast<double>(result->padTimeNs())), wall)
                 : phrase("This driver's timer gives no real times. The launches took %1 by the clock.", wall)) +
            (result->droppedEvents ? phrase(" Another %1 are not listed.", counted(result->droppedEvents, "command"))
                                   : QString()));
    });
}

} // namespace kp
