#include "core/data/Phrase.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace kp {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= to.size(); ++j) {
            const qsizetype replaced = diagonal + (letter.toLower() == to[j - 1].toLower() ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

QString scaled(double amount, double step, const std::array<const char*, 4>& units)
{
    std::size_t unit = 0;
    for (; amount >= step && unit + 1 < units.size(); ++unit)
        amount /= step;
    return phrase("%1 %2", amount >= 100 ? QString::number(amount, 'f', 0) : QString::number(amount, 'g', 3),
                  units[unit]);
}

} // namespace

QString counted(std::uint64_t count, const char* noun)
{
    const char* plural = QLatin1String(noun).endsWith(QLatin1String("ch")) ? "es" : "s";
    return phrase("%1 %2%3", count, noun, count == 1 ? "" : plural);
}

QString amountText(double amount)
{
    const bool hasTenths = amount < 100 && std::llround(10 * amount) % 10 != 0;
    return QLocale(QLocale::English).toString(amount, 'f', hasTenths ? 1 : 0);
}

QString percentText(double share)
{
    return QString::number(100 * share, 'f', share < 0.1 ? 1 : 0) + '%';
}

QString bytesText(std::uint64_t bytes)
{
    return bytes == 1 ? "1 byte" : scaled(static_cast<double>(bytes), 1024, {"bytes", "KiB", "MiB", "GiB"});
}

QString bytesText(std::uint64_t bytes, std::uint64_t beside)
{
    return bytes != beside && bytesText(bytes) == bytesText(beside) ? counted(bytes, "byte") : bytesText(bytes);
}

QString durationText(double nanoseconds)
{
    return scaled(nanoseconds, 1000, {"ns", "µs", "ms", "s"});
}

QString suggestion(const QString& given, const QStringList& known)
{
    if (known.isEmpty())
        return {};
    const QString start = given.left(100);
    const QString nearest =
        *std::ranges::min_element(known, {}, [&](const QString& name) { return editDistance(start, name); });
    if (editDistance(start, nearest) <= (start.size() + 1) / 2 && start.size() > 1)
        return phrase("; did you mean '%1'?", nearest);
    return known.size() <= 16 ? phrase("; the choices are %1", known.join(", ")) : QString();
}

QString alignedRows(const QList<QStringList>& rows)
{
    QList<qsizetype> widths(rows.value(0).size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(' '))
            line.chop(1);
        text += line + '\n';
    }
    return rows.empty() ? text : text + '\n';
}

} // namespace kp
