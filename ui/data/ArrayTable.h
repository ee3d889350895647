#pragma once

#include "core/data/Series.h"
#include "ui/data/Contents.h"

#include <QAbstractScrollArea>

namespace kp {

struct TableStyle {
    int base = 10;      ///< 16 and 2 show the stored bits
    bool isGrid = true; ///< a row of the table is a row of the data, if that has rows
    Interval heat;      ///< the range of the heat colours; empty for none
    std::uint64_t slice = 0;
};

/// An array as a table: a row per element, or a grid for 2D data. It paints only what is visible and keeps 64-bit
/// positions, since QTableView needs memory for each row and overflows near 70 million of them.
class ArrayTable : public QAbstractScrollArea {
    Q_OBJECT

public:
    ArrayTable();

    /// Differences from the other contents are marked, and outside a grid those stand beside the array's.
    void setContents(const Contents& contents, const TableStyle& style = {});
    /// In a grid, the element must be in the present slice.
    void goTo(Spot spot);
    Spot current() const { return cellAt(m_current).spot; }
    QString cellText(std::uint64_t row, std::uint64_t column) const;
    QString columnTitle(std::uint64_t column) const;
    /// In the viewport.
    QRect cellRect(std::int64_t row, std::int64_t column) const;

signals:
    /// The user has moved to another cell.
    void selected(kp::Spot spot);
    void refused(const QString& reason);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Position = std::array<std::int64_t, 2>; // column, row
    struct Cell {
        Spot spot;
        bool isOther;
    };

    bool isGrid() const { return m_style.isGrid && m_contents.array.extent().dimensions > 1; }
    std::uint64_t columnsPerLeaf() const { return isGrid() || m_contents.other.isNull() ? 1 : 2; }
    Position size() const;
    Position visibleSize() const;
    int widthFor(qsizetype letters) const;
    void widenForVisibleCells();
    int rowHeight() const;
    int headerWidth() const;
    Cell cellAt(const Position& position) const;
    void paintCell(QPainter& painter, const Position& position) const;
    void select(const Position& position, bool extends);
    void scrollTo(const Position& first);
    void copySelection();

    Contents m_contents;
    TableStyle m_style;
    QStringList m_leafNames;
    int m_columnWidth = 80;
    Position m_first{};
    Position m_current{};
    Position m_anchor{};
    bool m_isMovingBars = false;
    int m_wheelRest = 0;
};

} // namespace kp
