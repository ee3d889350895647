#pragma once

#include <QString>

#include <vector>

namespace kp {

// The lines and cells of a text table, before it is known which of them are data.

struct TextRow {
    int line = 0;
    QStringView text; ///< without its comment
};

/// The rows that hold anything but separators. A row of just "" is kept, as that is how one column marks a gap.
std::vector<TextRow> rowsOf(const QString& text);

/// A semicolon, a comma, a tab, or a space, which stands for any white space.
QChar separatorOf(QStringView row);

/// Trimmed and without quotes. Empty cells are kept, unless white space is the separator.
void splitRow(QStringView row, QChar separator, std::vector<QStringView>& cells);

/// How many cells there are up to the last one that is not empty.
std::size_t filledLength(const std::vector<QStringView>& cells);

/// Whether the cell is one of the ways in which programs write that a value is missing: NA, NULL, #DIV/0!, 1.#INF.
bool isMissingMark(QStringView cell);

/// Whether the cell is meant as a number, even if it is a bad one such as "5%" or "1.0f". A date is not.
bool looksNumeric(QStringView cell);

} // namespace kp
