#pragma once

#include "core/data/InputError.h"
#include "core/data/Number.h"
#include "core/data/formats/TextCells.h"

namespace kp {

/// The cells of a text file that are data, without titles, headers, margins and row numbers. A missing value is never
/// dropped, since the values after it would move: it is refused with its place. Everything here throws InputError.
class TextTable {
public:
    /// The text must outlive the table.
    explicit TextTable(const QString& text);

    /// Calls use(cell) for each cell, row by row, until it returns false. Errors get the line and the column.
    template <class Use>
    void forEachCell(Use use)
    {
        for (const TextRow& row : m_rows) {
            split(row);
            const std::size_t end = filledLength(m_cells);
            for (std::size_t column = m_firstColumn; column < end; ++column) {
                try {
                    if (!use(m_cells[column]))
                        return;
                } catch (const InputError& error) {
                    refuseCell(row, column, error.message());
                }
            }
        }
    }

    std::uint64_t cellCount() const { return m_cellCount; }
    /// 0 if the rows differ in length.
    std::size_t rowLength() const { return m_isRagged ? 0 : m_width - m_firstColumn; }
    /// Refuses the first row that lacks values at its end, if the cells from `first` to `end` reach across that gap.
    void requireNoGapWithin(std::uint64_t first, std::uint64_t end);
    /// The same for all of the table.
    void requireNoGap();
    /// Refuses a table whose commas may as well be decimal commas.
    void requireUnambiguousCommas();

    Number numberIn(QStringView cell) const;

private:
    [[noreturn]] static void refuseCell(const TextRow& row, std::size_t column, const QString& reason);

    void dropHeaders();
    void chooseSeparator();
    void measureRows();
    void dropRowNumbers();
    bool countsRows();
    bool lacksValues(const std::vector<QStringView>& cells) const;
    void split(const TextRow& row);

    std::vector<TextRow> m_rows;
    TextRow m_headerRow; ///< the last row above the data, if there is one
    std::vector<QStringView> m_header;
    QChar m_separator; ///< null where each row has its own
    bool m_hasTabs = false;
    bool m_hasDecimalCommas = false;
    std::size_t m_firstColumn = 0;
    std::size_t m_width = 0;        ///< of the longest row, up to its last value
    std::size_t m_widthInCells = 0; ///< of that row, with the empty cells at its end
    bool m_isRagged = false;
    std::uint64_t m_cellCount = 0;
    std::vector<QStringView> m_cells; ///< of the row that was split last
};

} // namespace kp
