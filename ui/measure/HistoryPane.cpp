#include "ui/measure/HistoryPane.h"

#include "core/data/Phrase.h"
#include "core/jobs/measure/LineChanges.h"
#include "ui/Theme.h"
#include "ui/measure/HistoryChart.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QSplitter>

namespace kp {
namespace {

constexpr const char* emptyHistoryHint =
    "Each run is kept here with its text and its time. Pin one, and the status bar says how later ones compare.";
constexpr std::size_t mostChangesShown = 1000;

int numberOf(const QTreeWidgetItem& row)
{
    return row.data(0, Qt::UserRole).toInt();
}

QStringList cellsOf(const PastRun& run)
{
    const QString time = run.benchNs > 0 ? phrase("%1 ± %2", durationText(run.benchNs), percentText(run.benchNoise))
                                         : durationText(static_cast<double>(run.durationNs));
    return {phrase("%1 %2", run.number, run.name).trimmed(),
            run.time.toString(run.time.date() == QDate::currentDate() ? "hh:mm:ss" : "yyyy-MM-dd hh:mm"), time,
            run.change, run.verdict};
}

} // namespace

HistoryPane::HistoryPane(History& history, Workbench& workbench)
    : m_history(history), m_chart(new HistoryChart), m_changes(new QPlainTextEdit)
{
    m_list->setObjectName("history");
    m_changes->setObjectName("changes");
    m_changes->setReadOnly(true);
    m_changes->setFont(codeFont());
    m_changes->setFrameShape(QFrame::NoFrame);
    m_changes->setLineWrapMode(QPlainTextEdit::NoWrap);
    QToolButton* bench =
        textButton("Bench against it", "Compares the output and the speed of the present text with this run's");
    QToolButton* restore = textButton("Restore", "Puts this run's text back into the tabs; Undo takes it away again");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    auto* below = new QSplitter;
    below->addWidget(m_chart);
    below->addWidget(m_changes);
    below->setSizes({1000, 1000});
    splitter->addWidget(below);
    splitter->setSizes({550, 450});
    m_name->setMaximumWidth(150);
    m_pane = new Pane(columnOf({rowOf({m_title, m_name, m_pin, bench, restore}, 0, 2), splitter}, 1), emptyHistoryHint);
    fillWith(this, m_pane);

    m_soon.setSingleShot(true);
    m_soon.setInterval(100);
    connect(&m_soon, &QTimer::timeout, this, &HistoryPane::refresh);
    const auto schedule = [this] {
        if (isVisible() && !m_soon.isActive())
            m_soon.start();
    };
    connect(&history, &History::changed, this, schedule);
    connect(&workbench.results(), &ShownResults::resultStale, this, schedule);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &HistoryPane::showChosen);
    m_chart->onChosen = [this](int number) {
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            if (numberOf(*m_list->topLevelItem(row)) == number)
                m_list->setCurrentItem(m_list->topLevelItem(row));
        }
    };
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& name) {
        if (const PastRun* run = chosen())
            m_history.setName(run->number, name.trimmed());
    });
    const auto onClick = [this](const QToolButton* button, const std::function<void(const PastRun&)>& action) {
        connect(button, &QToolButton::clicked, this,
                [this, action] { chosen() ? action(PastRun(*chosen())) : void(); });
    };
    onClick(m_pin, [this](const PastRun& run) { m_history.pin(m_history.baseline() == chosen() ? 0 : run.number); });
    onClick(bench, [this](const PastRun& run) { emit benchRequested(run); });
    onClick(restore, [this](const PastRun& run) { m_history.restore(run); });
}

void HistoryPane::showEvent(QShowEvent*)
{
    refresh();
}

const PastRun* HistoryPane::chosen() const
{
    const QTreeWidgetItem* item = m_list->selectedItems().value(0, m_list->topLevelItem(0));
    return item ? m_history.find(numberOf(*item)) : nullptr;
}

void HistoryPane::refresh()
{
    const int selected = m_list->selectedItems().isEmpty() ? 0 : numberOf(*m_list->selectedItems().front());
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    if (m_history.runs().empty())
        return m_pane->showHint(emptyHistoryHint);
    const PastRun* baseline = m_history.baseline();
    const QIcon passed = themedIcon("passed", &Theme::success);
    const QIcon failed = themedIcon("error", &Theme::error);
    for (std::size_t index = m_history.runs().size(); index-- > 0;) {
        const PastRun* run = &m_history.runs()[index];
        auto* item = new QTreeWidgetItem(m_list, cellsOf(*run));
        item->setData(0, Qt::UserRole, run->number);
        item->setIcon(0, run->status == Status::Ok ? passed : failed);
        if (run == baseline) {
            item->setIcon(4, themedIcon("pin", &Theme::accent));
            item->setText(4, "the baseline");
        }
        if (run->number == selected)
            m_list->setCurrentItem(item);
    }
    fitColumns(m_list, width() / 3);
    m_pane->showContent();
    showChosen();
}

void HistoryPane::showChosen()
{
    const PastRun* run = chosen();
    if (!run)
        return;
    m_pin->setText(run == m_history.baseline() ? "Unpin" : "Pin");
    if (m_name->text().trimmed() != run->name)
        m_name->setText(run->name);
    m_chart->showRuns(m_history.runs(), *run, m_history.baseline());
    m_title->setLine(phrase("Run %1 on %2", run->number, run->device));
    QString html;
    for (const QString& path : run->files) {
        std::vector<LineChange> changes;
        Outcome read;
        recordFailure(read,
                      [&] { changes = lineChanges(plainText(run->texts[path]), m_history.presentText(*run, path)); });
        if (!changes.empty() || read.status != Status::Ok)
            html += phrase("<b>%1</b> %2\n", QFileInfo(path).fileName().toHtmlEscaped(),
                           read.status != Status::Ok ? read.message.toHtmlEscaped()
                                                     : phrase("from run %1 (−) to now (+)", run->number));
        for (std::size_t index = 0; index < std::min(changes.size(), mostChangesShown); ++index) {
            const LineChange& change = changes[index];
            html += phrase("<font color='%1'>%2 %3 %4</font>\n",
                           (change.isAdded ? Theme::current().success : Theme::current().error).name(),
                           toText(change.line).rightJustified(4), change.isAdded ? "+" : "−",
                           change.text.left(400).toHtmlEscaped());
        }
        html +=
            changes.size() > mostChangesShown ? phrase("and %1 more\n", changes.size() - mostChangesShown) : QString();
    }
    m_changes->setPlaceholderText(phrase("The present text is that of run %1.", run->number));
    m_changes->document()->setHtml(html.isEmpty() ? html : "<p style='white-space:pre'>" + html.chopped(1) + "</p>");
}

} // namespace kp
