#include "ui/timeline/EventsPane.h"

#include "core/data/Files.h"
#include "core/jobs/reports/MeasureReports.h"
#include "ui/FileDialogs.h"
#include "ui/session/StaleNote.h"
#include "ui/timeline/TimelineChart.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>
#include <QTableView>

namespace kp {
namespace {

constexpr std::array eventColumns{"Name", "Command", "Queued", "Submitted", "Started", "Ended", "Duration"};
constexpr int durationColumn = eventColumns.size() - 1;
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
        return role == Qt::DisplayRole && section <= durationColumn ? eventColumns[section] : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const CommandEvent& event = m_result->events[index.row()];
        const int column = index.column();
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue(Qt::AlignVCenter | (column < 2 ? Qt::AlignLeft : Qt::AlignRight));
        if (role != Qt::DisplayRole)
            return {};
        if (column < 2)
            return column == 0 ? event.name : commandName(event.command);
        return event.timesNs ? durationText(static_cast<double>(
                                   column == durationColumn ? event.durationNs() : (*event.timesNs)[column - 2]))
                             : "–";
    }

private:
    std::shared_ptr<const RunResult> m_result;
};

void listLaunches(QTreeWidget* list, const RunResult& result)
{
    list->clear();
    for (const LaunchTotal& launch : result.launches) {
        if (launch.runs == 0)
            continue;
        const auto time = static_cast<double>(launch.deviceNs);
        const bool hasShare = result.hasDeviceTimes && !launch.isReference && result.padTimeNs() > 0;
        new QTreeWidgetItem(
            list, {launch.name, toText(launch.runs), result.hasDeviceTimes ? durationText(time) : "–",
                   result.hasDeviceTimes ? durationText(time / static_cast<double>(launch.runs)) : "–",
                   hasShare ? QString::number(100 * time / static_cast<double>(result.padTimeNs()), 'f', 1) + '%'
                   : launch.isReference ? "a reference"
                                        : "–"});
    }
    fitColumns(list);
}

QString timesInBrief(const RunResult& result)
{
    const QString wall = durationText(static_cast<double>(result.launchWallNs));
    return (result.hasDeviceTimes
                ? phrase("The launches took %1 on the device, and %2 by the clock.",
                         durationText(static_cast<double>(result.padTimeNs())), wall)
                : phrase("This driver's timer gives no real times. The launches took %1 by the clock.", wall)) +
           (result.droppedEvents ? phrase(" Another %1 are not listed.", counted(result.droppedEvents, "command"))
                                 : QString());
}

} // namespace

EventsPane::EventsPane(Workbench& workbench) : m_workbench(workbench)
{
    auto* model = new EventModel(this);
    auto* view = new QTableView;
    view->setObjectName("events");
    view->setModel(model);
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    view->horizontalHeader()->setHighlightSections(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    QTreeWidget* launches = listWidget({"Launch", "Runs", "In all", "Each", "Share"});
    launches->setObjectName("launchTotals");
    auto* tables = new QStackedWidget;
    tables->addWidget(view);
    tables->addWidget(launches);
    tables->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QComboBox* choice = narrowComboBox("timelineTable", "What the table lists");
    choice->addItems({"Commands", "By launch"});
    QToolButton* trace = textButton("Trace…", "Saves a Chrome trace, which Perfetto opens");
    auto* chart = new TimelineChart;
    auto* note = new LineLabel({}, QPalette::PlaceholderText);
    note->setObjectName("timelineNote");
    QWidget* events = columnOf({chart, tables}, 1);
    auto* stale = new StaleNote("timeline", events);
    stale->follow(workbench.results());
    auto* pane = new Pane(columnOf({stale, events, rowOf({note, choice, trace}, 0, 1)}, 1), emptyEventsHint);
    pane->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    fillWith(this, pane);

    connect(choice, &QComboBox::currentIndexChanged, tables, &QStackedWidget::setCurrentIndex);
    connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, chart,
            [chart](const QModelIndex& index) { chart->select(index.row()); });
    connect(chart, &TimelineChart::eventChosen, view, [=](int index) {
        choice->setCurrentIndex(0);
        view->setCurrentIndex(model->index(index, 0));
    });
    connect(trace, &QToolButton::clicked, this, [this] {
        if (const QString path = askWhereToSave(this, "Save the trace", "trace.json", {"Traces (*.json)"});
            !path.isEmpty())
            saveTrace(path);
    });
    m_refresh = [=, this, &workbench] {
        const auto result =
            isVisible() ? workbench.results().result() : nullptr; // an animation's frames pay nothing for it then
        model->setResult(result);
        chart->setResult(result);
        if (!result || result->events.empty())
            return pane->showHint(emptyEventsHint);
        chart->setVisible(result->hasDeviceTimes);
        listLaunches(launches, *result);
        note->setLine(timesInBrief(*result));
        pane->showContent();
    };
    connect(&workbench.results(), &ShownResults::resultChanged, this, m_refresh);
}

void EventsPane::saveTrace(const QString& path)
{
    if (m_workbench.results().result())
        m_workbench.saver().save("trace", [&] { writeFile(path, chromeTrace(*m_workbench.results().result())); });
}

} // namespace kp
