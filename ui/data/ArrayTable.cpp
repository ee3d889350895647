#include "ui/data/ArrayTable.h"

#include "ui/Theme.h"
#include "ui/data/Pixels.h"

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

void writeCell(QPainter& painter, const QRect& box, const QString& text, const QColor& colour)
{
    painter.setPen(colour);
    painter.drawText(box.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width() - 6));
}

} // namespace

ArrayTable::ArrayTable()
{
    setObjectName("table");
    setAccessibleName("The table of elements");
    setFrameShape(QFrame::NoFrame);
    setFont(codeFont());
}

void ArrayTable::setContents(const Contents& contents, const TableStyle& style)
{
    const Position before = size();
    m_contents = contents;
    m_style = style;
    m_style.slice = std::min(style.slice, contents.array.extent().depth() - 1);
    m_leafNames = contents.array.isNull() ? QStringList() : contents.array.type().leafNames();
    if (size()[1] != before[1])
        m_first = {};
    if (size() != before)
        m_current = m_anchor = {};
    qsizetype letters = 4;
    for (std::int64_t column = 0; column < std::min<std::int64_t>(size()[0], 16); ++column) {
        letters = std::max({letters, columnTitle(column).size(), columnTitle(size()[0] - 1 - column).size()});
        for (std::int64_t sample = 0; sample < 32; ++sample)
            letters = std::max(letters, cellText(rescaled(sample, 31, size()[1] - 1), column).size());
    }
    m_columnWidth = widthFor(letters);
    scrollTo(m_first);
}

int ArrayTable::widthFor(qsizetype letters) const
{
    return fontMetrics().horizontalAdvance(QString(std::min<qsizetype>(letters, 72) + 2, '0'));
}

/// The first width comes from a sample, and any cell may need more.
void ArrayTable::widenForVisibleCells()
{
    qsizetype letters = 0;
    for (std::int64_t row = m_first[1]; row < std::min(size()[1], m_first[1] + visibleSize()[1] + 1); ++row) {
        for (std::int64_t column = m_first[0]; column < std::min(size()[0], m_first[0] + visibleSize()[0] + 1);
             ++column)
            letters = std::max(letters, cellText(row, column).size());
    }
    if (widthFor(letters) <= m_columnWidth)
        return;
    const bool wasInSight = m_current[0] >= m_first[0] && m_current[0] < m_first[0] + visibleSize()[0];
    m_columnWidth = widthFor(letters);
    scrollTo({wasInSight ? std::max(m_first[0], m_current[0] - visibleSize()[0] + 1) : m_first[0], m_first[1]});
}

ArrayTable::Position ArrayTable::size() const
{
    const Extent& extent = m_contents.array.extent();
    const auto columns =
        static_cast<std::int64_t>(m_leafNames.size() * columnsPerLeaf() * (isGrid() ? extent.width() : 1));
    return {columns, static_cast<std::int64_t>(isGrid() ? extent.height() : m_contents.array.count())};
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
    if (!isGrid())
        return {{row, column / columnsPerLeaf()}, column % columnsPerLeaf() == 1};
    const Extent& extent = m_contents.array.extent();
    return {{(m_style.slice * extent.height() + row) * extent.width() + column / m_leafNames.size(),
             column % m_leafNames.size()},
            false};
}

QString ArrayTable::cellText(std::uint64_t row, std::uint64_t column) const
{
    const auto [spot, isOther] = cellAt({static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)});
    if (!isOther && !isPresent(m_contents.presence, spot.index))
        return "–";
    const Array& array = isOther ? m_contents.other : m_contents.array;
    const Leaf& leaf = array.type().leaves[spot.leaf];
    if (m_style.base == 10)
        return leaf.scalar.text(array.at(spot.index, spot.leaf));
    const QString digits = QString::number(leaf.scalar.loadBits(array.element(spot.index) + leaf.offset), m_style.base);
    return m_style.base == 16 ? "0x" + digits.rightJustified((leaf.scalar.bits() + 3) / 4, '0')
                              : digits.rightJustified(leaf.scalar.bits(), '0');
}

QString ArrayTable::columnTitle(std::uint64_t column) const
{
    const Cell cell = cellAt({static_cast<std::int64_t>(column), 0});
    const QString name = m_leafNames[static_cast<qsizetype>(cell.spot.leaf)];
    if (isGrid())
        return withLeaf(toText(column / m_leafNames.size()), name);
    if (columnsPerLeaf() == 2)
        return (name + ' ' + (cell.isOther ? m_contents.otherTitle : m_contents.title)).trimmed();
    return name.isEmpty() ? "value" : name;
}

QRect ArrayTable::cellRect(std::int64_t row, std::int64_t column) const
{
    return {headerWidth() + static_cast<int>(column - m_first[0]) * m_columnWidth,
            static_cast<int>(row - m_first[1] + 1) * rowHeight(), m_columnWidth, rowHeight()};
}

void ArrayTable::paintCell(QPainter& painter, const Position& position) const
{
    const Theme& theme = Theme::current();
    const QRect box = cellRect(position[1], position[0]);
    const auto [spot, isOther] = cellAt(position);
    const double value = (isOther ? m_contents.other : m_contents.array).at(spot.index, spot.leaf).toDouble();
    const bool isAbsent = !isOther && !isPresent(m_contents.presence, spot.index);
    const bool isDifferent = !m_contents.other.isNull() &&
                             differs(m_contents.array, m_contents.other, spot.index, spot.leaf, m_contents.tolerance);
    QColor ink = isAbsent                                             ? theme.warning
                 : !isOther && (isDifferent || !std::isfinite(value)) ? theme.error
                                                                      : palette().text().color();
    if (isAbsent || isDifferent) {
        painter.fillRect(box, translucent(isAbsent ? theme.warning : theme.error, 45));
    } else if (!m_style.heat.isEmpty() && std::isfinite(value)) {
        const QRgb heat = colourMapTable(ColourMap::Viridis)[m_style.heat.partOf(value, 256)];
        painter.fillRect(box, heat);
        ink = inkOn(heat);
    }
    const auto isSelected = [&](int axis) {
        return position[axis] >= std::min(m_anchor[axis], m_current[axis]) &&
               position[axis] <= std::max(m_anchor[axis], m_current[axis]);
    };
    if (isSelected(0) && isSelected(1))
        painter.fillRect(box, translucent(theme.accent, 60));
    if (position == m_current) {
        painter.setPen(theme.accent);
        painter.drawRect(box.adjusted(0, 0, -1, -1));
    }
    // A number that the edge would cut ends in dots, so that it cannot be taken for a shorter one.
    writeCell(painter, box & viewport()->rect().adjusted(0, 0, 0, rowHeight()), cellText(position[1], position[0]),
              ink);
}

void ArrayTable::paintEvent(QPaintEvent*)
{
    widenForVisibleCells();
    QPainter painter(viewport());
    const QColor muted = Theme::current().muted;
    const std::int64_t columnEnd = std::min(size()[0], m_first[0] + visibleSize()[0] + 1);
    painter.fillRect(0, 0, viewport()->width(), rowHeight(), palette().window());
    for (std::int64_t column = m_first[0]; column < columnEnd; ++column)
        writeCell(painter, cellRect(m_first[1] - 1, column), columnTitle(column), muted);
    for (std::int64_t row = m_first[1]; row < std::min(size()[1], m_first[1] + visibleSize()[1] + 1); ++row) {
        const int y = cellRect(row, m_first[0]).y();
        painter.fillRect(0, y, viewport()->width(), rowHeight(),
                         row % 2 ? palette().alternateBase() : palette().base());
        writeCell(painter, {0, y, headerWidth(), rowHeight()}, toText(row), muted);
        for (std::int64_t column = m_first[0]; column < columnEnd; ++column)
            paintCell(painter, {column, row});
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
    m_wheelRest += event->angleDelta().y(); // a touchpad sends less than a row at a time
    scrollTo({m_first[0], m_first[1] - m_wheelRest / 40});
    m_wheelRest %= 40;
}

void ArrayTable::select(const Position& position, bool extends)
{
    if (m_contents.array.isNull())
        return;
    Position first = m_first;
    for (const int axis : {0, 1}) {
        m_current[axis] = std::clamp<std::int64_t>(position[axis], 0, size()[axis] - 1);
        first[axis] = std::clamp(first[axis], m_current[axis] - visibleSize()[axis] + 1, m_current[axis]);
    }
    m_anchor = extends ? m_anchor : m_current;
    scrollTo(first);
    emit selected(current());
}

void ArrayTable::goTo(Spot spot)
{
    if (spot.index >= m_contents.array.count())
        return;
    const Extent& extent = m_contents.array.extent();
    const std::uint64_t leaf = std::min<std::uint64_t>(spot.leaf, m_leafNames.size() - 1);
    const std::uint64_t column =
        isGrid() ? spot.index % extent.width() * m_leafNames.size() + leaf : leaf * columnsPerLeaf();
    const std::uint64_t row = isGrid() ? spot.index / extent.width() % extent.height() : spot.index;
    m_current = m_anchor = {static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)};
    Position first = m_first;
    for (const int axis : {0, 1}) {
        if (m_current[axis] < first[axis] || m_current[axis] >= first[axis] + visibleSize()[axis])
            first[axis] = m_current[axis] - (visibleSize()[axis] - 1) / 2;
    }
    scrollTo(first);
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
        emit refused("That is too much to copy; save it as a file instead");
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
