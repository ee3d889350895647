#include "ui/log/OutputPane.h"

#include "ui/Theme.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTableView>

namespace kp {
namespace {

constexpr const char* emptyOutputHint = "What a kernel prints with printf appears here after a run.";

} // namespace

/// Offsets into one string: a text widget would take seconds to lay out a million lines.
class OutputPane::Lines : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setText(const QString& text)
    {
        beginResetModel();
        m_text = text;
        m_starts = {0};
        while (m_starts.back() < text.size()) {
            const qsizetype end = text.indexOf('\n', m_starts.back());
            m_starts.push_back((end < 0 ? text.size() : end) + 1);
        }
        endResetModel();
    }

    QString lines(int first, int last) const
    {
        return m_text.mid(m_starts[first], m_starts[last + 1] - m_starts[first] - 1);
    }
    int rowCount(const QModelIndex&) const override { return static_cast<int>(m_starts.size()) - 1; }
    QVariant data(const QModelIndex& index, int role) const override
    {
        return role == Qt::DisplayRole ? lines(index.row(), index.row()).left(2000).replace('\t', "    ") : QVariant();
    }

private:
    QString m_text;
    std::vector<qsizetype> m_starts{0};
};

OutputPane::OutputPane() : m_lines(new Lines(this))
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
        QStringList parts;
        for (const QItemSelectionRange& range : view->selectionModel()->selection())
            parts.append(m_lines->lines(range.top(), range.bottom()));
        QApplication::clipboard()->setText(parts.join('\n'));
    };
    view->addAction("Copy", QKeySequence::Copy, view, copy)->setShortcutContext(Qt::WidgetShortcut);
    m_pane = new Pane(view, emptyOutputHint);
    fillWith(this, m_pane);
}

void OutputPane::setText(const QString& text)
{
    m_lines->setText(text);
    text.isEmpty() ? m_pane->showHint(emptyOutputHint) : m_pane->showContent();
}

} // namespace kp
