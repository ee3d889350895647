#include "ui/ProblemList.h"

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

ProblemList::ProblemList(const QString& name)
{
    setObjectName(name);
    listWidget({"Place", "Message"}, this);
    header()->hide();
    setUniformRowHeights(false);
    setWordWrap(true);
    setItemDelegateForColumn(1, new WrappingDelegate(this));
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(this, signal, this, [this](QTreeWidgetItem* item) {
            const int row = indexOfTopLevelItem(item);
            emit chosen(row, Place(m_problems[row].place));
        });
}

void ProblemList::setProblems(const std::vector<Diagnostic>& problems)
{
    const auto isSame = [](const Diagnostic& one, const Diagnostic& other) {
        return one.place == other.place && one.message == other.message;
    };
    if (std::ranges::equal(problems, m_problems, isSame))
        return;
    m_problems = problems;
    clear();
    for (const Diagnostic& problem : m_problems) {
        const Place& place = problem.place;
        auto* item = new QTreeWidgetItem(
            this, {toText(Place{QFileInfo(place.file).fileName(), place.line, place.column}), problem.message});
        item->setIcon(
            0, themedIcon(problem.severityName(), std::array{&Theme::error, &Theme::warning,
                                                             &Theme::muted}[static_cast<int>(problem.severity)]));
    }
    fitColumns(this);
}

bool ProblemList::step(int direction)
{
    const auto count = static_cast<int>(m_problems.size());
    int row = selectedItems().isEmpty() ? (direction > 0 ? -1 : 0) : indexOfTopLevelItem(currentItem());
    for (int tried = 0; tried < count; ++tried) {
        row = (row + direction + count) % count;
        if (m_problems[row].place.isKnown() && m_problems[row].severity != Diagnostic::Severity::Note) {
            setCurrentItem(topLevelItem(row));
            emit chosen(row, Place(m_problems[row].place));
            return true;
        }
    }
    return false;
}

} // namespace kp
