#include "ui/capture/CaptureTables.h"

#include "core/jobs/reports/CaptureReports.h"
#include "ui/timeline/TimelineChart.h"

#include <QSplitter>

namespace kp {
namespace {

constexpr std::array launchColumns{"Launch", "Kernel", "Global", "Local", "Time", "Pad"};
constexpr int padColumn = launchColumns.size() - 1;
constexpr int eachColumn = 3;
constexpr int beforeColumn = 5;

QString padCell(const SavedPad& pad)
{
    const QString name = pad.path.isEmpty() ? "Not saved" : pad.path.section('/', -1);
    return pad.remark.isEmpty() ? name : name + ": " + pad.remark;
}

} // namespace

class CaptureTables::Launches : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The selection stays as long as rows are only added.
    void show(const std::shared_ptr<const CaptureReport>& report, std::optional<std::uint32_t> kernel)
    {
        std::vector<std::uint64_t> numbers;
        for (const LaunchList::Launch& launch : report->list.launches()) {
            if (!kernel || launch.kernel == *kernel)
                numbers.push_back(launch.number);
        }
        const bool hasGrown =
            numbers.size() >= m_numbers.size() && std::equal(m_numbers.begin(), m_numbers.end(), numbers.begin());
        const bool hasNewRows = numbers.size() > m_numbers.size();
        if (!hasGrown)
            beginResetModel();
        else if (hasNewRows)
            beginInsertRows({}, rowCount({}), static_cast<int>(numbers.size()) - 1);
        m_report = report;
        m_numbers = std::move(numbers);
        if (!hasGrown)
            endResetModel();
        else if (hasNewRows)
            endInsertRows();
    }

    const std::vector<std::uint64_t>& numbers() const { return m_numbers; }
    int rowCount(const QModelIndex&) const override { return static_cast<int>(m_numbers.size()); }
    int columnCount(const QModelIndex&) const override { return launchColumns.size(); }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue(Qt::AlignVCenter | Qt::AlignLeft);
        return role == Qt::DisplayRole && section <= padColumn ? launchColumns[section] : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const std::uint64_t number = m_numbers[index.row()];
        if (const auto pad = m_report->pads.find(number); index.column() == padColumn && pad != m_report->pads.end()) {
            if (role == Qt::ToolTipRole)
                return plainToolTip(padCell(pad->second));
            return role == Qt::DisplayRole ? padCell(pad->second) : QVariant();
        }
        return role == Qt::DisplayRole ? launchCells(m_report->list, *m_report->list.find(number)).value(index.column())
                                       : QVariant();
    }

private:
    std::shared_ptr<const CaptureReport> m_report;
    std::vector<std::uint64_t> m_numbers;
};

CaptureTables::CaptureTables(QWidget* kernelTools, QWidget* launchTools)
    : m_chart(new TimelineChart), m_launches(new Launches(this))
{
    m_chart->setObjectName("captureTimeline");
    m_kernels->setObjectName("capturedKernels");
    m_kernels->setSelectionMode(QAbstractItemView::SingleSelection);
    m_kernels->headerItem()->setToolTip(beforeColumn, "The time of each launch in the run before, of the same command");
    m_view->setObjectName("capturedLaunches");
    m_view->setModel(m_launches);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setResizeContentsPrecision(50);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    auto* split = new QSplitter;
    split->addWidget(columnOf({m_kernels, kernelTools}, 0));
    split->addWidget(columnOf({m_view, launchTools}, 0));
    split->setSizes({470, 650});
    fillWith(this, columnOf({m_chart, split}, 1));
    restart(false);

    connect(m_kernels, &QTreeWidget::itemSelectionChanged, this, [this] {
        m_launches->show(m_report, chosenKernel());
        emit choiceChanged();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &CaptureTables::choiceChanged);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        const auto event =
            std::ranges::find(m_eventNumbers, index.isValid() ? m_launches->numbers()[index.row()] : UINT64_MAX);
        m_chart->select(event == m_eventNumbers.end() ? -1 : static_cast<int>(event - m_eventNumbers.begin()));
    });
    connect(m_view, &QTableView::activated, this, &CaptureTables::launchActivated);
    connect(m_chart, &TimelineChart::eventChosen, this, [this](int index) {
        chooseLaunch(m_eventNumbers[index]);
        m_chart->select(index);
    });
}

void CaptureTables::restart(bool comparesTimes)
{
    m_timesBefore.clear();
    for (int row = 1; comparesTimes && row < m_kernels->topLevelItemCount(); ++row)
        m_timesBefore[m_kernels->topLevelItem(row)->text(0)] = m_kernels->topLevelItem(row)->text(eachColumn);
    m_kernels->setColumnHidden(beforeColumn, m_timesBefore.isEmpty());
    setReport(std::make_shared<CaptureReport>());
}

void CaptureTables::setReport(const std::shared_ptr<const CaptureReport>& report)
{
    m_report = report;
    LaunchList::Timeline timeline = report->list.timeline();
    m_eventNumbers = std::move(timeline.numbers);
    m_chart->setResult(std::make_shared<RunResult>(std::move(timeline.run)));
    m_chart->setVisible(!m_eventNumbers.empty());
    listKernels();
    m_launches->show(report, chosenKernel());
    for (int column = 0; column < padColumn; ++column) {
        m_view->resizeColumnToContents(column);
        m_view->setColumnWidth(column, std::min(m_view->columnWidth(column) + 12, 260));
    }
    m_view->viewport()->update();
    emit choiceChanged();
}

void CaptureTables::listKernels()
{
    const QSignalBlocker blocker(m_kernels);
    const std::optional<std::uint32_t> chosen = chosenKernel();
    const LaunchList& list = m_report->list;
    const std::vector<LaunchList::Total> totals = list.totals();
    // The rows are kept, so that a click or a scroll survives the next update.
    while (m_kernels->topLevelItemCount() > std::ssize(totals) + 1)
        delete m_kernels->topLevelItem(m_kernels->topLevelItemCount() - 1);
    const auto fill = [this](int row, const QStringList& cells) {
        QTreeWidgetItem* item =
            row < m_kernels->topLevelItemCount() ? m_kernels->topLevelItem(row) : new QTreeWidgetItem(m_kernels);
        for (int column = 0; column < cells.size(); ++column)
            item->setText(column, cells[column]);
        return item;
    };
    const std::int64_t allNs = timeOfAll(totals);
    QTreeWidgetItem* current = fill(0, {"All kernels", amountText(static_cast<double>(list.count())),
                                        allNs > 0 ? durationText(static_cast<double>(allNs)) : "–"});
    int row = 0;
    for (const LaunchList::Total& total : totals) {
        QTreeWidgetItem* item =
            fill(++row, totalCells(list, total, allNs) << m_timesBefore.value(list.kernelName(total.kernel)));
        item->setData(0, Qt::UserRole, total.kernel);
        current = total.kernel == chosen ? item : current;
    }
    if (current != m_kernels->currentItem())
        m_kernels->setCurrentItem(current);
    fitColumns(m_kernels, 220);
}

void CaptureTables::chooseLaunch(std::uint64_t number)
{
    const LaunchList::Launch* launch = m_report->list.find(number);
    if (!launch)
        return;
    if (chosenKernel() != launch->kernel)
        m_kernels->setCurrentItem(m_kernels->topLevelItem(0));
    m_view->selectRow(
        static_cast<int>(std::ranges::lower_bound(m_launches->numbers(), number) - m_launches->numbers().begin()));
}

std::optional<std::uint32_t> CaptureTables::chosenKernel() const
{
    const QTreeWidgetItem* item = m_kernels->selectedItems().value(0);
    const QVariant kernel = item ? item->data(0, Qt::UserRole) : QVariant();
    return kernel.isValid() ? std::optional(kernel.toUInt()) : std::nullopt;
}

std::vector<std::uint64_t> CaptureTables::chosenLaunches() const
{
    std::vector<std::uint64_t> numbers;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        numbers.insert(numbers.end(), m_launches->numbers().begin() + range.top(),
                       m_launches->numbers().begin() + range.bottom() + 1);
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace kp
