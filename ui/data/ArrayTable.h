#pragma once

#include "core/protocol/RunResult.h"

#include <QAbstractScrollArea>

namespace kp {

/// An array as a table: a row per element, or a grid for 2D scalars. It paints only what is visible and keeps 64-bit
/// positions, since QTableView needs memory for each row and overflows near 70 million of them.
class ArrayTable : public QAbstractScrollArea {
    Q_OBJECT

public:
    ArrayTable();

    /// With a check that has expected contents, those stand beside the array's, and mismatches are marked. The
    /// position stays if the size is the same.
    void setArray(const Array& array, const std::optional<CheckResult>& check = {});
    void goTo(std::uint64_t index, std::size_t leaf = 0);

    std::uint64_t currentIndex() const { return cellAt(m_current).index; }
    QString cellText(std::uint64_t row, std::uint64_t column) const;
    QString columnTitle(std::uint64_t column) const;

signals:
    /// "[12] = 3.5"
    void probed(const QString& text);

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
        std::uint64_t index;
        std::size_t leaf;
        bool isExpected;
    };

    bool isGrid() const;
    Position size() const;
    Position visibleSize() const;
    int rowHeight() const;
    int headerWidth() const;
    Cell cellAt(const Position& position) const;
    /// Null outside the checked range.
    const std::byte* expectedBytes(const Cell& cell) const;
    void select(const Position& position, bool extends);
    void scrollTo(const Position& first);
    void copySelection();

    Array m_array;
    std::optional<CheckResult> m_check;
    QStringList m_leafNames;
    int m_columnWidth = 80;
    Position m_first{};
    Position m_current{};
    Position m_anchor{};
    bool m_isMovingBars = false;
};

} // namespace kp
