#include "core/data/formats/TextCells.h"

#include "core/data/Number.h"

#include <QRegularExpression>

#include <algorithm>

namespace kp {
namespace {

/// Spreadsheets write an error as # and capitals in the user's language: #N/A, #NV, #SPILL!, #¡VALOR!. Such a cell
/// must not be taken for a comment, as #TODO is.
bool startsErrorCell(QStringView before, const QString& rest)
{
    constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
    static const QRegularExpression certain(R"(^#(?:[¡¿]?\p{Lu}[\p{Lu}\d/_. ]*[!?]|\p{L}[\w/]*[!?]|Error|)"
                                            R"(\p{L}/\p{L}|NA|NV|NULL|SAKNAS|PUUTTUU|YOK|HIÁNYZIK|GETTING_DATA|)"
                                            R"(NENÍ_K_DISPOZICI)(?:"?\s*(?:[,;\t]|$)|\s+[-+#\d]))",
                                            unicode);
    static const QRegularExpression possible(R"re(^#(?:#+|\p{Lu}[\p{Lu}\d/_.]*)"?\s*(?:[,;\t]|$))re", unicode);
    static const QRegularExpression numberFollows(R"(^[^,;\t]*[,;\t]\s*"?[-+]?[.,]?\d)");
    static const QRegularExpression notFinite("^#(?:INF|IND|QNAN|SNAN|NAN|J|IO|QO|QNB)");
    if (before.endsWith(u"1.") && rest.contains(notFinite)) // as older Windows programs print
        return true;
    if (before.count('"') % 2 == 1 || rest.contains(certain))
        return true;
    const QStringView earlier = before.trimmed();
    const bool startsCell = earlier.endsWith(',') || earlier.endsWith(';') || before.endsWith('\t');
    return rest.contains(possible) && ((startsCell && !earlier.isEmpty()) || rest.contains(numberFollows));
}

QStringView withoutComment(QStringView row)
{
    constexpr qsizetype longestMark = 80;
    const qsizetype at = row.indexOf('#');
    // A row with an error cell is refused, so what follows that cell does not matter.
    return at < 0 || startsErrorCell(row.first(at), row.mid(at, longestMark).toString()) ? row : row.first(at);
}

bool isFiller(QChar letter)
{
    constexpr char endOfFile = '\x1a'; // from DOS
    return letter.isSpace() || letter == ',' || letter == ';' || letter == '"' || letter == endOfFile;
}

/// Whether each tab parts two cells, so that two tabs in a row mean an empty one.
bool isPartedByTabs(QStringView row)
{
    return row.contains('\t') &&
           std::ranges::none_of(row.tokenize(u'\t'), [](QStringView cell) { return cell.trimmed().contains(' '); });
}

} // namespace

std::vector<TextRow> rowsOf(const QString& text)
{
    std::vector<TextRow> rows;
    int line = 0;
    for (const QStringView whole : qTokenize(QStringView(text), text.contains('\n') ? u'\n' : u'\r')) {
        ++line;
        const QStringView row = withoutComment(whole);
        if (!std::ranges::all_of(row, isFiller) || row.trimmed() == u"\"\"")
            rows.push_back({line, row});
    }
    return rows;
}

QChar separatorOf(QStringView row)
{
    bool isQuoted = false;
    bool hasComma = false;
    for (const QChar letter : row) {
        isQuoted ^= letter == '"';
        if (letter == ';' && !isQuoted)
            return letter;
        hasComma |= letter == ',' && !isQuoted;
    }
    if (hasComma)
        return ',';
    return isPartedByTabs(row) ? '\t' : ' ';
}

void splitRow(QStringView row, QChar separator, std::vector<QStringView>& cells)
{
    cells.clear();
    bool isQuoted = false;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= row.size(); ++at) {
        if (at < row.size()) {
            isQuoted ^= row[at] == '"';
            const bool isSeparator = separator == ' ' ? row[at].isSpace() : row[at] == separator;
            if (isQuoted || !isSeparator)
                continue;
        }
        const QStringView cell = row.mid(start, at - start).trimmed();
        start = at + 1;
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cells.push_back(cell.mid(1, cell.size() - 2).trimmed());
        else if (separator != ' ' || !cell.isEmpty())
            cells.push_back(cell);
    }
}

std::size_t filledLength(const std::vector<QStringView>& cells)
{
    return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&QStringView::isEmpty));
}

bool isMissingMark(QStringView cell)
{
    static const QRegularExpression mark(
        R"(^(?:<?NA>?|NaT|ND|(?i:n/a|n\.[adv]\.?|k\.a\.?|null|none|nil|missing|undefined|-?nan\(\w*\))|na|\\N|)"
        R"(--?|[?.\x{2013}\x{2014}]|[-+]?\x{221e}|#\S+|#[^\p{Ll}]+|[-+]?1\.#\w+|Err:\d+)$)",
        QRegularExpression::UseUnicodePropertiesOption);
    return cell.toString().contains(mark);
}

bool looksNumeric(QStringView cell)
{
    static const QRegularExpression numeric(R"(^[-+\x{2212}]?[.,]?\d[-+\x{2212}\d.,\seE]*[a-z%]?$)");
    static const QRegularExpression date(R"(\d[-.]\d+[-.]\d+$)");
    return Number::parse(cell) || (cell.toString().contains(numeric) && !cell.toString().contains(date));
}

} // namespace kp
