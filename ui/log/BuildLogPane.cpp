#include "ui/log/BuildLogPane.h"

#include "ui/Theme.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace kp {
namespace {

/// A tree wraps text when it paints, but makes its rows high enough only if it is told the width.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeWidget* list) : QStyledItemDelegate(list), m_list(list)
    {
        connect(
            list->header(), &QHeaderView::sectionResized, this, [list] { list->doItemsLayout(); },
            Qt::QueuedConnection);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem narrow = option;
        narrow.rect = {0, 0, m_list->columnWidth(index.column()), 1000};
        narrow.features |= QStyleOptionViewItem::WrapText;
        const QSize wanted = QStyledItemDelegate::sizeHint(narrow, index);
        return {wanted.width(), std::min(wanted.height(), 4 * option.fontMetrics.lineSpacing() + 4)};
    }

private:
    QTreeWidget* m_list;
};

} // namespace

BuildLogPane::BuildLogPane() : m_pane(new Pane(m_list, m_emptyHint))
{
    m_list->setObjectName("problems");
    m_list->header()->hide();
    m_list->setUniformRowHeights(false);
    m_list->setWordWrap(true);
    m_list->setItemDelegateForColumn(1, new WrappingDelegate(m_list));
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_raw->setObjectName("rawLog");
    m_raw->setReadOnly(true);
    m_raw->setFont(codeFont());
    m_raw->setFrameShape(QFrame::NoFrame);
    m_raw->setPlaceholderText("The driver's log is empty.");
    m_showsRaw->setObjectName("showRawLog");
    m_showsRaw->setText("Raw log");
    m_showsRaw->setCheckable(true);

    auto* stack = new QStackedWidget;
    stack->addWidget(m_pane);
    stack->addWidget(m_raw);
    fillWith(this, rowOf({stack, columnOf({rowOf({m_showsRaw}, -1, 2), nullptr})}, 0));
    connect(m_showsRaw, &QToolButton::toggled, stack, &QStackedWidget::setCurrentIndex);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_list, signal, this, [this](QTreeWidgetItem* item) {
            const Diagnostic problem = m_problems[m_list->indexOfTopLevelItem(item)];
            if (const auto finding = std::ranges::find(m_findings, problem.message, &Finding::message);
                finding != m_findings.end())
                emit findingChosen(Finding(*finding));
            emit placeChosen(problem.place);
        });
}

void BuildLogPane::showOutcome(const Outcome& outcome)
{
    m_problems = outcome.problems();
    m_findings = outcome.findings;
    if (outcome.status == Status::Ok && !outcome.message.isEmpty())
        m_emptyHint = asSentence(outcome.message) + '.';
    else if (outcome.program && m_problems.empty())
        m_emptyHint = phrase("Built %1 for %2, with no errors or warnings.",
                             counted(outcome.program->kernels.size(), "kernel"), outcome.device);
    m_raw->setPlainText(outcome.rawLog + outcome.driverErrors);
    refresh();
}

void BuildLogPane::addError(const QString& message)
{
    m_problems.insert(m_problems.begin(), {Diagnostic::Severity::Error, {}, message});
    m_showsRaw->setChecked(false);
    refresh();
}

void BuildLogPane::refresh()
{
    m_list->clear();
    for (const Diagnostic& problem : m_problems) {
        const Place& place = problem.place;
        auto* item = new QTreeWidgetItem(
            m_list, {toText(Place{QFileInfo(place.file).fileName(), place.line, place.column}), problem.message});
        item->setIcon(
            0, themedIcon(problem.severityName(), std::array{&Theme::error, &Theme::warning,
                                                             &Theme::muted}[static_cast<int>(problem.severity)]));
    }
    fitColumns(m_list);
    m_problems.empty() ? m_pane->showHint(m_emptyHint) : m_pane->showContent();
}

void BuildLogPane::step(int direction)
{
    const auto count = static_cast<int>(m_problems.size());
    int row = m_list->selectedItems().isEmpty() ? (direction > 0 ? -1 : 0)
                                                : m_list->indexOfTopLevelItem(m_list->currentItem());
    for (int tried = 0; tried < count; ++tried) {
        row = (row + direction + count) % count;
        if (m_problems[row].place.isKnown() && m_problems[row].severity != Diagnostic::Severity::Note) {
            m_list->setCurrentItem(m_list->topLevelItem(row));
            emit placeChosen(Place(m_problems[row].place));
            return;
        }
    }
}

} // namespace kp
