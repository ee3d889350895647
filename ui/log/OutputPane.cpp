#include "ui/log/OutputPane.h"

#include "core/data/Phrase.h"
#include "ui/Theme.h"
#include "ui/session/StaleNote.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace kp {
namespace {

constexpr const char* emptyOutputHint = "What a kernel prints with printf appears here after a run.";

/// Offsets into one string: a text widget would take seconds to lay out a million lines.
struct LineIndex {
    QString text;
    std::vector<std::pair<qsizetype, qsizetype>> shown; ///< start and length
    std::uint64_t total = 0;
};

std::shared_ptr<const LineIndex> indexLines(const QString& text, const QString& wanted, const std::stop_token& stop)
{
    const auto index = std::make_shared<LineIndex>(LineIndex{text});
    for (qsizetype start = 0; start < text.size() && !stop.stop_requested(); ++index->total) {
        const qsizetype end = text.indexOf('\n', start);
        const QStringView line = QStringView(text).sliced(start, (end < 0 ? text.size() : end) - start);
        if (line.contains(wanted, Qt::CaseInsensitive))
            index->shown.emplace_back(start, line.size());
        start += line.size() + 1;
    }
    return index;
}

} // namespace

class OutputPane::Lines : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setIndex(const std::shared_ptr<const LineIndex>& index)
    {
        beginResetModel();
        m_index = index;
        endResetModel();
    }

    QStringView line(int row) const
    {
        return QStringView(m_index->text).sliced(m_index->shown[row].first, m_index->shown[row].second);
    }
    int rowCount(const QModelIndex&) const override { return m_index ? static_cast<int>(m_index->shown.size()) : 0; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        return role == Qt::DisplayRole ? line(index.row()).left(2000).toString().replace('\t', "    ") : QVariant();
    }

private:
    std::shared_ptr<const LineIndex> m_index;
};

OutputPane::OutputPane(const ShownResults& results) : m_lines(new Lines(this))
{
    auto* view = new QTableView;
    view->setObjectName("output");
    view->setModel(m_lines);
    view->setFont(codeFont());
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->horizontalHeader()->hide();
    view->horizontalHeader()->setStretchLastSection(true);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(1);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 2);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto copy = [this, view] {
        QString text;
        for (const QItemSelectionRange& range : view->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row)
                text.append(m_lines->line(row)).append('\n');
        }
        QApplication::clipboard()->setText(text);
    };
    view->addAction("Copy", QKeySequence::Copy, view, copy)->setShortcutContext(Qt::WidgetShortcut);
    m_count->setObjectName("outputCount");
    auto* stale = new StaleNote("output", view);
    stale->follow(results);
    m_pane = new Pane(columnOf({stale, rowOf({m_filter, m_count}, 0, 2), view}, 2), emptyOutputHint);
    fillWith(this, m_pane);
    connect(m_filter, &QLineEdit::textChanged, this, &OutputPane::refresh);
    connect(&results, &ShownResults::printedChanged, this, [this, stale, &results] {
        if (results.isOutcomeCurrent()) // also that of a run which gave no result
            stale->say({});
        if (std::exchange(m_text, results.printed()) != results.printed())
            refresh();
    });
}

void OutputPane::refresh()
{
    const auto work = [text = m_text, wanted = m_filter->text()](const std::stop_token& stop) {
        return indexLines(text, wanted, stop);
    };
    m_jobs.submit(0, JobThread::Running::Deliver, work, [this](const std::shared_ptr<const LineIndex>& index) {
        m_lines->setIndex(index);
        m_count->setText((index->shown.size() < index->total ? phrase("%1 of ", index->shown.size()) : QString()) +
                         counted(index->total, "line") +
                         (index->text.right(200).contains("\n[Cut off after") ? ", and the rest was cut off" : ""));
        index->total == 0 ? m_pane->showHint(emptyOutputHint) : m_pane->showContent();
    });
}

} // namespace kp
