#include "ui/data/ArrayTable.h"

#include "ui/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QtEvents>

namespace kp {
namespace {

constexpr std::int64_t mostBarSteps = 1 << 30;
constexpr std::int64_t mostCopiedCells = 1'000'000;

/// Between a scroll bar's steps and positions, of which there may be more.
std::int64_t rescaled(std::int64_t value, std::int64_t from, std::int64_t to)
{
    return from > 0 ? static_cast<std::int64_t>(WideInteger{value} * to / from) : 0;
}

} // namespace

ArrayTable::ArrayTable()
{
    setObjectName("table");
    setFrameShape(QFrame::NoFrame);
    setFont(codeFont());
}

void ArrayTable::setArray(const Array& array, const std::optional<CheckResult>& check)
{
    const Position before = size();
    m_array = array;
    m_check = check && !check->expected.isNull() ? check : std::nullopt;
    m_leafNames = array.isNull() ? QStringList() : array.type().leafNames();
    if (size() != before)
        m_first = m_current = m_anchor = {};
    qsizetype letters = 4;
    for (std::int64_t column = 0; column < std::min<std::int64_t>(size()[0], 32); ++column) {
        letters = std::max(letters, columnTitle(column).size());
        for (std::int64_t sample = 0; sample < 64; ++sample)
            letters = std::max(letters, cellText(rescaled(sample, 63, size()[1] - 1), column).size());
    }
    m_columnWidth = fontMetrics().horizontalAdvance('0') * static_cast<int>(std::min<qsizetype>(letters, 28) + 3);
    scrollTo(m_first);
}

bool ArrayTable::isGrid() const
{
    return m_array.extent().dimensions > 1 && m_leafNames.size() == 1 && !m_check;
}

ArrayTable::Position ArrayTable::size() const
{
    const auto count = static_cast<std::int64_t>(m_array.count());
    const auto width = static_cast<std::int64_t>(m_array.extent().width());
    return isGrid() ? Position{width, count / width} : Position{m_leafNames.size() * (m_check ? 2 : 1), count};
}

int ArrayTable::rowHeight() const
{
    return fontMetrics().height() + 5;
}

int ArrayTable::headerWidth() const
{
    return fontMetrics().horizontalAdvance('0') * static_cast<int>(toText(size()[1]).size() + 2);
}

ArrayTable::Position ArrayTable::visibleSize() const
{
    return {std::max(1, (viewport()->width() - headerWidth()) / m_columnWidth),
            std::max(1, viewport()->height() / rowHeight() - 1)};
}

ArrayTable::Cell ArrayTable::cellAt(const Position& position) const
{
    const auto column = static_cast<std::uint64_t>(position[0]);
    const auto row = static_cast<std::uint64_t>(position[1]);
    return isGrid() ? Cell{row * m_array.extent().width() + column, 0, false}
                    : Cell{row, m_check ? column / 2 : column, m_check && column % 2 == 1};
}

const std::byte* ArrayTable::expectedBytes(const Cell& cell) const
{
    if (!m_check || cell.index < m_check->start || cell.index - m_check->start >= m_check->expected.count())
        return nullptr;
    return m_check->expected.element(cell.index - m_check->start) + m_array.type().leaves[cell.leaf].offset;
}

QString ArrayTable::cellText(std::uint64_t row, std::uint64_t column) const
{
    const Cell cell = cellAt({static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)});
    const Scalar scalar = m_array.type().leaves[cell.leaf].scalar;
    if (!cell.isExpected)
        return scalar.text(m_array.at(cell.index, cell.leaf));
    return expectedBytes(cell) ? scalar.text(scalar.load(expectedBytes(cell))) : QString();
}

QString ArrayTable::columnTitle(std::uint64_t column) const
{
    if (isGrid())
        return toText(column);
    const Cell cell = cellAt({static_cast<std::int64_t>(column), 0});
    const QString name = m_leafNames[static_cast<qsizetype>(cell.leaf)];
    return m_check ? (name + (cell.isExpected ? " expected" : " got")).trimmed() : name.isEmpty() ? "value" : name;
}

void ArrayTable::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const Theme& theme = Theme::current();
    const int left = headerWidth();
    painter.fillRect(0, 0, viewport()->width(), rowHeight(), palette().window());
    const auto write = [&](const QRect& box, const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(box.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(text, Qt::ElideMiddle, box.width() - 6));
    };
    const auto isSelected = [&](const Position& at, int axis) {
        return at[axis] >= std::min(m_anchor[axis], m_current[axis]) &&
               at[axis] <= std::max(m_anchor[axis], m_current[axis]);
    };

    for (std::int64_t row = m_first[1] - 1; row < std::min(size()[1], m_first[1] + visibleSize()[1] + 1); ++row) {
        const int y = static_cast<int>(row - m_first[1] + 1) * rowHeight();
        if (y > 0) {
            painter.fillRect(0, y, viewport()->width(), rowHeight(),
                             row % 2 ? palette().alternateBase() : palette().base());
            write({0, y, left, rowHeight()}, toText(row), theme.muted);
        }
        for (std::int64_t column = m_first[0]; column < std::min(size()[0], m_first[0] + visibleSize()[0] + 1);
             ++column) {
            const QRect box(left + static_cast<int>(column - m_first[0]) * m_columnWidth, y, m_columnWidth,
                            rowHeight());
            if (y == 0) {
                write(box, columnTitle(column), theme.muted);
                continue;
            }
            const Cell cell = cellAt({column, row});
            const Leaf& leaf = m_array.type().leaves[cell.leaf];
            const bool differs = expectedBytes(cell) && !agree(leaf.scalar, m_array.element(cell.index) + leaf.offset,
                                                               expectedBytes(cell), m_check->tolerance);
            if (differs)
                painter.fillRect(box, translucent(theme.error, 45));
            if (isSelected({column, row}, 0) && isSelected({column, row}, 1))
                painter.fillRect(box, translucent(theme.accent, 60));
            const bool isOdd =
                !cell.isExpected && (differs || !std::isfinite(m_array.at(cell.index, cell.leaf).toDouble()));
            write(box, cellText(row, column), isOdd ? theme.error : palette().text().color());
        }
    }
}

void ArrayTable::scrollTo(const Position& first)
{
    const QScopedValueRollback moving(m_isMovingBars, true);
    for (const int axis : {0, 1}) {
        QScrollBar* bar = axis == 0 ? horizontalScrollBar() : verticalScrollBar();
        const std::int64_t last = std::max<std::int64_t>(size()[axis] - visibleSize()[axis], 0);
        m_first[axis] = std::clamp<std::int64_t>(first[axis], 0, last);
        bar->setRange(0, static_cast<int>(std::min(last, mostBarSteps)));
        bar->setPageStep(static_cast<int>(visibleSize()[axis]));
        bar->setValue(static_cast<int>(rescaled(m_first[axis], last, bar->maximum())));
    }
    viewport()->update();
}

void ArrayTable::scrollContentsBy(int dx, int)
{
    const int axis = dx != 0 ? 0 : 1;
    const QScrollBar* bar = axis == 0 ? horizontalScrollBar() : verticalScrollBar();
    if (!m_isMovingBars)
        m_first[axis] =
            rescaled(bar->value(), bar->maximum(), std::max<std::int64_t>(size()[axis] - visibleSize()[axis], 0));
    viewport()->update();
}

void ArrayTable::resizeEvent(QResizeEvent*)
{
    scrollTo(m_first);
}

void ArrayTable::wheelEvent(QWheelEvent* event)
{
    if (verticalScrollBar()->maximum() < mostBarSteps) // a step of the bar is one row
        return QAbstractScrollArea::wheelEvent(event);
    scrollTo({m_first[0], m_first[1] - event->angleDelta().y() / 40});
}

void ArrayTable::select(const Position& position, bool extends)
{
    if (m_array.isNull())
        return;
    Position first = m_first;
    for (const int axis : {0, 1}) {
        m_current[axis] = std::clamp<std::int64_t>(position[axis], 0, size()[axis] - 1);
        first[axis] = std::clamp(first[axis], m_current[axis] - visibleSize()[axis] + 1, m_current[axis]);
    }
    m_anchor = extends ? m_anchor : m_current;
    scrollTo(first);
    emit probed(phrase("[%1] = %2", currentIndex(), m_array.elementText(currentIndex())));
}

void ArrayTable::goTo(std::uint64_t index, std::size_t leaf)
{
    const auto at = static_cast<std::int64_t>(std::min(index, m_array.count() - 1));
    const Position position = isGrid() ? Position{at % size()[0], at / size()[0]}
                                       : Position{static_cast<std::int64_t>(leaf) * (m_check ? 2 : 1), at};
    scrollTo({position[0] - (visibleSize()[0] - 1) / 2, position[1] - visibleSize()[1] / 2});
    select(position, false);
}

void ArrayTable::mousePressEvent(QMouseEvent* event)
{
    const QPoint point = event->position().toPoint();
    select({m_first[0] + (point.x() - headerWidth()) / m_columnWidth, m_first[1] + point.y() / rowHeight() - 1},
           event->type() == QEvent::MouseMove || event->modifiers() & Qt::ShiftModifier);
}

void ArrayTable::mouseMoveEvent(QMouseEvent* event)
{
    mousePressEvent(event);
}

void ArrayTable::keyPressEvent(QKeyEvent* event)
{
    const std::int64_t page = visibleSize()[1];
    const QMap<int, Position> moves{{Qt::Key_Left, {-1, 0}},
                                    {Qt::Key_Right, {1, 0}},
                                    {Qt::Key_Up, {0, -1}},
                                    {Qt::Key_Down, {0, 1}},
                                    {Qt::Key_PageUp, {0, -page}},
                                    {Qt::Key_PageDown, {0, page}},
                                    {Qt::Key_Home, {-size()[0], -size()[1]}},
                                    {Qt::Key_End, size()}};
    if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else if (event->matches(QKeySequence::SelectAll)) {
        m_anchor = {size()[0] - 1, size()[1] - 1};
        select({}, true);
    } else if (moves.contains(event->key())) {
        select({m_current[0] + moves[event->key()][0], m_current[1] + moves[event->key()][1]},
               event->modifiers() & Qt::ShiftModifier);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ArrayTable::copySelection()
{
    const auto [left, right] = std::minmax(m_anchor[0], m_current[0]);
    const auto [top, bottom] = std::minmax(m_anchor[1], m_current[1]);
    if ((right - left + 1) * (bottom - top + 1) > mostCopiedCells) {
        emit probed("That is too much to copy; save it as a file instead");
        return;
    }
    QString text;
    for (std::int64_t row = top; row <= bottom; ++row) {
        for (std::int64_t column = left; column <= right; ++column)
            text += cellText(row, column) + (column == right ? '\n' : '\t');
    }
    QApplication::clipboard()->setText(text);
}

} // namespace kp
