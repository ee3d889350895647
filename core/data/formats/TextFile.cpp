#include "core/data/Files.h"
#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

#include <QRegularExpression>
#include <QTextStream>

#include <algorithm>

namespace kp {
namespace {

constexpr std::uint64_t maxTextBytes = 1 << 30;

struct TextRow {
    int line = 0;
    QStringView text;
};

/// The rows that hold anything but separators, without their comments.
std::vector<TextRow> rowsOf(const QString& text)
{
    std::vector<TextRow> rows;
    int line = 0;
    for (QStringView row : qTokenize(QStringView(text), text.contains('\n') ? u'\n' : u'\r')) {
        ++line;
        // A spreadsheet writes its errors as #N/A or #DIV/0!; those are bad cells, not comments.
        static const QRegularExpression comment("#(?!N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\\?)");
        if (row.contains('#')) {
            const auto match = comment.match(row.toString());
            row = match.hasMatch() ? row.left(match.capturedStart()) : row;
        }
        if (std::ranges::any_of(
                row, [](QChar c) { return !c.isSpace() && c != ',' && c != ';' && c != '"' && c != '\x1a'; }))
            rows.push_back({line, row});
    }
    return rows;
}

/// Spaces stand for any white space.
QChar separatorOf(QStringView row)
{
    bool isQuoted = false;
    bool hasComma = false;
    for (const QChar c : row) {
        isQuoted ^= c == '"';
        if (c == ';' && !isQuoted)
            return c;
        hasComma |= c == ',' && !isQuoted;
    }
    return hasComma ? ',' : row.trimmed().contains('\t') && !row.contains(' ') ? '\t' : ' ';
}

/// Empty cells at the end are dropped; others are kept, as they are holes in the table.
void splitRow(QStringView row, QChar separator, std::vector<QStringView>& cells)
{
    cells.clear();
    bool isQuoted = false;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= row.size(); ++at) {
        isQuoted ^= at < row.size() && row[at] == '"';
        if (at < row.size() && (isQuoted || !(separator == ' ' ? row[at].isSpace() : row[at] == separator)))
            continue;
        QStringView cell = row.mid(start, at - start).trimmed();
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = cell.mid(1, cell.size() - 2).trimmed();
        if (separator != ' ' || !cell.isEmpty())
            cells.push_back(cell);
        start = at + 1;
    }
    while (!cells.empty() && cells.back().isEmpty())
        cells.pop_back();
}

/// Whether a row is made of digits and marks alone, whether or not they turn out to be good numbers.
struct RowKind {
    int numeric = 0;
    int words = 0;
};

RowKind kindOf(QStringView row)
{
    // With a short unit or suffix (5%, 1.0f) or as a mark for a missing value, it is data that is to be refused.
    static const QRegularExpression numeric(
        R"(^([-+\x{2212}]?[.,]?\d[-+\x{2212}\d.,\seE]*[a-z%]?|NA|N/A|#N/A|null|None)$)");
    static const QRegularExpression date(R"(\d[-.]\d+[-.]\d+$)");
    std::vector<QStringView> cells;
    splitRow(row, separatorOf(row), cells);
    RowKind kind;
    for (const QStringView cell : cells) {
        const QString text = cell.toString();
        if (!cell.isEmpty())
            ++(Number::parse(cell) || (text.contains(numeric) && !text.contains(date)) ? kind.numeric : kind.words);
    }
    return kind;
}

/// Drops titles and headers. A row as wide as the table and half made of numbers is kept, to be reported as damaged.
void dropHeaders(std::vector<TextRow>& rows)
{
    auto first = std::ranges::find_if(rows, [](const TextRow& row) { return kindOf(row.text).words == 0; });
    if (first == rows.end()) {
        first = std::ranges::find_if(rows, [](const TextRow& row) { return kindOf(row.text).numeric > 0; });
    } else {
        const int width = kindOf(first->text).numeric;
        for (; first != rows.begin(); --first) {
            const QStringView above = std::prev(first)->text;
            const RowKind kind = kindOf(above);
            if (kind.numeric + kind.words != width || kind.numeric < kind.words ||
                separatorOf(above) != separatorOf(first->text))
                break;
        }
    }
    rows.erase(rows.begin(), first);
}

/// The numbers of a text file, row by row.
class TextTable {
public:
    explicit TextTable(const QString& text) : m_rows(rowsOf(text))
    {
        dropHeaders(m_rows);
        if (m_rows.empty())
            throw InputError("it holds no numbers");
        m_hasSemicolons = std::ranges::any_of(m_rows, [](const TextRow& row) { return separatorOf(row.text) == ';'; });
        m_hasDecimalCommas =
            m_hasSemicolons && std::ranges::any_of(m_rows, [](const TextRow& row) { return row.text.contains(','); });
        // A table that does not start in a spreadsheet's first column.
        m_margin = std::numeric_limits<std::size_t>::max();
        for (auto row = m_rows.begin(); row != m_rows.end() && m_margin > 0; ++row) {
            split(*row);
            m_margin = std::min<std::size_t>(m_margin, std::ranges::find_if_not(m_cells, &QStringView::isEmpty) -
                                                           m_cells.begin());
        }
    }

    /// Calls use(cell) for each cell until it returns false. Errors get the line and the column.
    template <class Use>
    void forEachCell(Use use)
    {
        m_rowLength = 0;
        for (const TextRow& row : m_rows) {
            split(row);
            const std::size_t length = m_cells.size() - m_margin;
            m_rowLength = &row == m_rows.data() || length == m_rowLength ? length : 0;
            for (std::size_t column = m_margin; column < m_cells.size(); ++column) {
                try {
                    if (!use(m_cells[column]))
                        return;
                } catch (const InputError& error) {
                    throw InputError(phrase("line %1, column %2: %3", row.line, column + 1, error.message()));
                }
            }
        }
    }

    /// Ragged rows are a flat list, unless they look like a table with holes or a column with decimal commas.
    void requireUnambiguousRows()
    {
        const auto endsInSeparator = [](const TextRow& row) {
            return row.text.trimmed().endsWith(',') || row.text.trimmed().endsWith(';');
        };
        std::size_t width = 0;
        for (const TextRow& row : m_rows) {
            split(row);
            width = endsInSeparator(row) ? width : std::max(width, m_cells.size());
        }
        static const QRegularExpression decimalComma(R"(^\s*-?\d+(,\d+)?\s*$)");
        const bool isColumn = !m_hasSemicolons && std::ranges::all_of(m_rows, [](const TextRow& row) {
            return row.text.toString().contains(decimalComma);
        });
        for (const TextRow& row : m_rows) {
            split(row);
            if (isColumn && m_cells.size() == 2)
                throw InputError(phrase("line %1: '%2' is ambiguous: it may be two numbers, or one with a decimal "
                                        "comma; use decimal points, or end each row with a semicolon",
                                        row.line, row.text.trimmed().toString()));
            if (m_cells.size() < width && std::cmp_equal(row.text.count(m_hasSemicolons ? ';' : ',') + 1, width))
                throw InputError(phrase("line %1, column %2: the cell is empty; write a number, or nan", row.line,
                                        m_cells.size() + 1));
        }
    }

    /// After a pass over all cells; 0 for ragged rows.
    std::size_t rowLength() const { return m_rowLength; }

    Number numberIn(QStringView cell) const
    {
        if (cell.isEmpty())
            throw InputError("the cell is empty; write a number, or nan");
        if (m_hasDecimalCommas && cell.contains('.'))
            throw InputError(phrase("'%1' is ambiguous: the file has decimal commas, so the point may group thousands",
                                    cell.left(40).toString()));
        if (const auto number =
                Number::parse(m_hasDecimalCommas ? QStringView(cell.toString().replace(',', '.')) : cell))
            return *number;
        const QString text = cell.left(40).toString();
        static const QRegularExpression digitsAndMarks(R"(^[-+\d.,\s]+$)");
        if (text.contains(digitsAndMarks) && (text.contains(',') || text.contains(' ') || text.contains('\t'))) {
            throw InputError(phrase("'%1' is ambiguous: a comma or a space may part numbers, decimals or thousands; "
                                    "use one separator and decimal points, or semicolons with decimal commas",
                                    text));
        }
        throw InputError(phrase("'%1' is not a number; write nan for a missing one, or put # before a title", text));
    }

private:
    void split(const TextRow& row) { splitRow(row.text, m_hasSemicolons ? ';' : separatorOf(row.text), m_cells); }

    std::vector<TextRow> m_rows;
    std::vector<QStringView> m_cells;
    bool m_hasSemicolons = false;
    bool m_hasDecimalCommas = false;
    std::size_t m_margin = 0;
    std::size_t m_rowLength = 0;
};

/// The narrowest of int, long and float that keeps the file's kind of number.
TypePtr ownTypeOf(TextTable& table)
{
    Scalar scalar = scalars::int32;
    table.forEachCell([&](QStringView cell) {
        const Number number = table.numberIn(cell);
        if (number.isReal() || std::abs(number.toDouble()) > INT32_MAX)
            scalar = number.isReal() ? scalars::float32 : scalars::int64;
        return !number.isReal();
    });
    return ElementType::of(scalar);
}

} // namespace

Array readText(QFile& file, const ReadOptions& options)
{
    const QString text = decodeText(readFile(file.fileName(), maxTextBytes));
    TextTable table(text);
    const TypePtr type = options.type ? options.type : ownTypeOf(table);
    const std::uint64_t leaves = type->leaves.size();

    std::uint64_t total = 0;
    table.forEachCell([&](QStringView) { return ++total; });
    const std::uint64_t skip = options.skip.value_or(0);
    if (skip > total || options.take.value_or(0) > total - skip)
        throw InputError(phrase("it has %1, too few to skip %2 and take %3", counted(total, "number"), skip,
                                options.take.value_or(1)));
    const std::uint64_t take = options.take.value_or(total - skip);
    if (take % leaves != 0)
        throw InputError(phrase("its %1 are not a whole number of %2 elements of %3 each", counted(take, "number"),
                                type->name, leaves));

    // A single row or column is a list, as numpy.loadtxt has it.
    const std::uint64_t length = table.rowLength();
    if (length == 0 && !options.skip && !options.take)
        table.requireUnambiguousRows();
    const bool isGrid = !options.skip && !options.take && length > leaves && length % leaves == 0 && length < total;
    const Extent extent = isGrid ? Extent(length / leaves, total / length) : Extent(take / leaves);
    options.checkSize(extent, *type);

    Array array(type, extent);
    std::uint64_t seen = 0;
    table.forEachCell([&](QStringView cell) {
        if (seen >= skip)
            array.set((seen - skip) / leaves, (seen - skip) % leaves, table.numberIn(cell));
        return ++seen < skip + take;
    });
    return array;
}

void writeText(QIODevice& file, const Array& array, const QString& ending)
{
    const char separator = ending == "csv" ? ',' : ending == "tsv" ? '\t' : ' ';
    const std::uint64_t perRow = array.extent().dimensions > 1 ? array.extent().width() : 1;
    const std::vector<Leaf>& leaves = array.type().leaves;
    QTextStream out(&file);
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            const bool endsRow = leaf + 1 == leaves.size() && (index + 1) % perRow == 0;
            out << leaves[leaf].scalar.text(array.at(index, leaf)) << (endsRow ? '\n' : separator);
        }
    }
}

} // namespace kp
