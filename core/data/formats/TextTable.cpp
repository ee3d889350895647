#include "core/data/formats/TextTable.h"

#include <QRegularExpression>

#include <algorithm>

namespace kp {
namespace {

constexpr const char* emptyCellReason = "the cell is empty; write a number, or nan";
constexpr qsizetype longestQuote = 40;

struct RowSummary {
    QChar separator;
    std::size_t numbers = 0;
    std::size_t marks = 0; ///< of missing values
    std::size_t words = 0;
    std::size_t length = 0;
    bool startsWithNumber = false;
    std::size_t failures = 0; ///< cells that say "error" or its like

    static RowSummary of(const TextRow& row)
    {
        RowSummary summary{separatorOf(row.text)};
        std::vector<QStringView> cells;
        splitRow(row.text, summary.separator, cells);
        summary.length = filledLength(cells);
        summary.startsWithNumber = !cells.empty() && looksNumeric(cells.front());
        for (const QStringView cell : cells) {
            if (cell.isEmpty())
                continue;
            static const QRegularExpression failure("^(err(or)?|fail(ed)?|timeout|invalid)$",
                                                    QRegularExpression::CaseInsensitiveOption);
            summary.failures += cell.toString().contains(failure) ? 1 : 0;
            if (looksNumeric(cell))
                ++summary.numbers;
            else if (isMissingMark(cell))
                ++summary.marks;
            else
                ++summary.words;
        }
        return summary;
    }

    std::size_t values() const { return numbers + marks; }
    bool isData() const { return words == 0 && values() > 0; }
    bool hasShapeOf(const RowSummary& other) const { return length == other.length && separator == other.separator; }
};

/// Whether a row above the first sound one is data with bad cells, and so must be reported rather than skipped.
bool isDamagedData(const RowSummary& row, const RowSummary& sound, bool isBelowHeader)
{
    // Below a header, only a second header or a row of units is no data, and those have no numbers.
    if (isBelowHeader && sound.length > 1 && row.separator == sound.separator &&
        (row.numbers > 0 || row.failures == row.length))
        return true;
    if (row.values() == 0 || !row.hasShapeOf(sound))
        return false;
    if (row.values() >= row.words || (row.numbers > 0 && row.marks > 0))
        return true;
    // Between spaces, a title such as "Results of 2024" has a table's shape by chance.
    return row.separator != ' ' && (isBelowHeader || row.startsWithNumber);
}

bool isEmptyQuotes(const TextRow& row)
{
    return row.text.trimmed() == u"\"\"";
}

bool isWholeNumber(QStringView cell)
{
    const QStringView digits = cell.startsWith('-') ? cell.mid(1) : cell;
    return !digits.isEmpty() && std::ranges::all_of(digits, [](QChar letter) { return letter.isDigit(); });
}

bool hasLeadingZero(QStringView cell)
{
    return cell.size() > 1 && cell.front() == '0';
}

} // namespace

TextTable::TextTable(const QString& text) : m_rows(rowsOf(text))
{
    dropHeaders();
    if (m_rows.empty())
        throw InputError("it holds no numbers");
    chooseSeparator();
    measureRows();
    dropRowNumbers();
}

void TextTable::refuseCell(const TextRow& row, std::size_t column, const QString& reason)
{
    throw InputError(phrase("line %1, column %2: %3", row.line, column + 1, reason));
}

void TextTable::dropHeaders()
{
    auto first = std::ranges::find_if(m_rows, [](const TextRow& row) { return RowSummary::of(row).isData(); });
    if (first == m_rows.end()) {
        first = std::ranges::find_if(m_rows, [](const TextRow& row) { return RowSummary::of(row).numbers > 0; });
    } else {
        const RowSummary sound = RowSummary::of(*first);
        for (; first != m_rows.begin(); --first) {
            const auto above = std::prev(first);
            const RowSummary higher = above == m_rows.begin() ? RowSummary() : RowSummary::of(*std::prev(above));
            const bool isBelowHeader = higher.hasShapeOf(sound);
            if (!isEmptyQuotes(*above) && !isDamagedData(RowSummary::of(*above), sound, isBelowHeader))
                break;
        }
    }
    if (first != m_rows.begin())
        m_headerRow = *std::prev(first);
    m_rows.erase(m_rows.begin(), first);
}

void TextTable::chooseSeparator()
{
    bool hasCommas = false;
    m_hasTabs = m_headerRow.text.trimmed().contains('\t');
    for (const TextRow& row : m_rows) {
        const QChar separator = separatorOf(row.text);
        if (separator == ';')
            m_separator = separator;
        // A stray tab before or after a single column parts nothing.
        m_hasTabs |= separator == '\t' && row.text.trimmed().contains('\t');
        hasCommas |= row.text.contains(',');
    }
    m_hasDecimalCommas = hasCommas && m_separator == ';';

    QChar headerSeparator = m_separator.isNull() ? separatorOf(m_rows.front().text) : m_separator;
    if (headerSeparator == '\t' && !m_hasTabs)
        headerSeparator = ' ';
    splitRow(m_headerRow.text, headerSeparator, m_header);
    m_header.resize(filledLength(m_header));
}

void TextTable::split(const TextRow& row)
{
    const QChar separator = m_separator.isNull() ? separatorOf(row.text) : m_separator;
    splitRow(row.text, separator == '\t' && !m_hasTabs ? ' ' : separator, m_cells);
}

void TextTable::measureRows()
{
    std::size_t shortest = SIZE_MAX;
    m_firstColumn = SIZE_MAX; // a spreadsheet's table need not start in its first column
    for (const TextRow& row : m_rows) {
        split(row);
        const std::size_t length = filledLength(m_cells);
        if (length == 0)
            continue;
        if (length > m_width) {
            m_width = length;
            m_widthInCells = m_cells.size();
        }
        shortest = std::min(shortest, length);
        m_cellCount += length;
        const std::size_t margin = std::ranges::find_if_not(m_cells, &QStringView::isEmpty) - m_cells.begin();
        m_firstColumn = std::min(m_firstColumn, margin);
    }
    m_isRagged = shortest != m_width;

    if (const auto gap = std::ranges::find_if(m_rows, isEmptyQuotes); gap != m_rows.end() && m_width == 1)
        refuseCell(*gap, 0, emptyCellReason);
    std::erase_if(m_rows, isEmptyQuotes); // in a wider table they are empty rows
    m_cellCount -= m_firstColumn * m_rows.size();
}

/// Whether the first column counts up from 0 or from 1.
bool TextTable::countsRows()
{
    split(m_rows.front());
    std::int64_t next = m_cells.front() == u"0" ? 0 : 1;
    return std::ranges::all_of(m_rows, [&](const TextRow& row) {
        split(row);
        return m_cells.front() == toText(next++);
    });
}

/// pandas and R write the rows' numbers as a first column, which has no name in the header.
void TextTable::dropRowNumbers()
{
    if (m_firstColumn > 0 || m_width < 2 || m_header.empty())
        return;
    const bool namesTheOthers = m_header.size() == m_width &&
                                std::none_of(m_header.begin() + 1, m_header.end(), std::mem_fn(&QStringView::isEmpty));
    const bool hasEmptyCorner = namesTheOthers && (m_header.front().isEmpty() || m_header.front() == u"Unnamed: 0");
    const bool isOneShort = m_header.size() + 1 == m_width;
    if (!hasEmptyCorner && !isOneShort)
        return;

    const bool isCounting = countsRows();
    const QStringView top = m_rows.front().text.trimmed();
    const bool quotesOnlyTheFirst = top.startsWith('"') && top.count('"') == 2;
    if (isCounting && (hasEmptyCorner || quotesOnlyTheFirst)) {
        m_firstColumn = 1;
        m_cellCount -= m_rows.size();
        return;
    }
    // Anything else above a table that has one word fewer than it has columns is a title.
    const bool isHeader = separatorOf(top) == ' ' ? m_headerRow.text.front().isSpace() : m_header.size() > 1;
    if (hasEmptyCorner || (isCounting && isHeader && m_rows.size() > 1)) {
        refuseCell(m_headerRow, 0,
                   "the first column is ambiguous: it has no name, so it may label the rows or be data; name it, or "
                   "save the table without its index");
    }
}

/// Rows of different lengths are a flat list, unless the header or the separators say that a row should be longer.
bool TextTable::lacksValues(const std::vector<QStringView>& cells) const
{
    const std::size_t length = filledLength(cells);
    if (length < m_header.size() && cells.size() == m_header.size())
        return true;
    return length < m_width && (cells.size() == m_widthInCells || m_header.size() == m_width);
}

void TextTable::requireNoGapWithin(std::uint64_t first, std::uint64_t end)
{
    std::uint64_t seen = 0;
    for (auto row = m_rows.begin(); row != m_rows.end() && seen < end; ++row) {
        split(*row);
        seen += filledLength(m_cells) - m_firstColumn;
        if (seen <= first || seen >= end || !lacksValues(m_cells))
            continue;
        blame({}, phrase("line %1", row->line), [&] { numberIn(m_cells[m_firstColumn]); }); // a footer lacks no value
        refuseCell(*row, filledLength(m_cells), emptyCellReason);
    }
}

void TextTable::requireNoGap()
{
    if (m_isRagged || m_header.size() > m_width)
        requireNoGapWithin(0, UINT64_MAX);
}

void TextTable::requireUnambiguousCommas()
{
    if (!m_separator.isNull() || m_firstColumn > 0 || m_width % 2 != 0 || m_header.size() == m_width)
        return;
    const TextRow* example = nullptr;
    bool hasPaddedFraction = false;
    for (const TextRow& row : m_rows) {
        split(row);
        const bool hasOnlyCommas = std::cmp_equal(row.text.count(',') + 1, m_cells.size()) &&
                                   !row.text.trimmed().contains(' ') && !row.text.contains('"');
        // Under a header with a name for each pair, 1,5E-03 and 1.234,5 and 1,234.5 are as ambiguous as 1,5.
        static const QRegularExpression oneNumber(
            R"(^-?(\d+,\d+[eE][-+]?\d+|\d{1,3}(\.\d{3})+,\d+|\d{1,3},\d{3}\.\d+)$)");
        const bool mayBeOneNumber = m_header.size() == 1 && row.text.trimmed().toString().contains(oneNumber);
        if (!mayBeOneNumber &&
            (!hasOnlyCommas || !std::ranges::all_of(m_cells, isWholeNumber) || hasLeadingZero(m_cells.front())))
            return;
        if (m_cells.size() < 2)
            continue;
        if (m_cells[1].startsWith('-'))
            return;
        example = example ? example : &row;
        hasPaddedFraction |= hasLeadingZero(m_cells[1]);
    }
    const bool isOneColumn = m_width == 2 && (m_isRagged || hasPaddedFraction);
    if (example && (isOneColumn || 2 * m_header.size() == m_width)) {
        throw InputError(phrase("line %1: '%2' is ambiguous: a comma may part two numbers, or be a decimal comma; use "
                                "decimal points, end each row with a semicolon, or put # before a title",
                                example->line, example->text.trimmed().left(longestQuote).toString()));
    }
}

Number TextTable::numberIn(QStringView cell) const
{
    if (cell.isEmpty())
        throw InputError(emptyCellReason);
    const auto quoted = [&] { return cell.left(longestQuote).toString(); };
    if (m_hasDecimalCommas && cell.contains('.') && !isMissingMark(cell))
        throw InputError(
            phrase("'%1' is ambiguous: the file has decimal commas, so the point may group thousands", quoted()));
    if (const auto number = Number::parse(m_hasDecimalCommas ? QStringView(cell.toString().replace(',', '.')) : cell))
        return *number;
    if (isMissingMark(cell))
        throw InputError(phrase("'%1' marks a missing or bad value; write a number, or nan", quoted()));
    static const QRegularExpression digitsAndMarks(R"(^[-+\d.]*[,\s][-+\d.,\s]*$)");
    if (quoted().contains(digitsAndMarks)) {
        throw InputError(phrase("'%1' is ambiguous: a comma or a space may part numbers, decimals or thousands; "
                                "use one separator and decimal points, or semicolons with decimal commas",
                                quoted()));
    }
    throw InputError(phrase("'%1' is not a number; write nan for a missing one, or put # before a title", quoted()));
}

} // namespace kp
