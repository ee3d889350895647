#pragma once

#include <QString>
#include <QStringList>

#include <concepts>
#include <cstdint>
#include <string>

namespace kp {

inline QString toText(const QString& text)
{
    return text;
}
inline QString toText(const char* text)
{
    return QString::fromUtf8(text);
}
inline QString toText(const std::string& text)
{
    return QString::fromStdString(text);
}
inline QString toText(double number)
{
    return QString::number(number);
}
template <std::integral T>
QString toText(T number)
{
    return QString::number(number);
}

/// Replaces %1, %2 ... in one pass, so that a "%1" in a user's text stays as it is.
template <class... Values>
QString phrase(const char* format, const Values&... values)
{
    return QString::fromUtf8(format).arg(toText(values)...);
}

/// "1 element", "3 elements".
QString counted(std::uint64_t count, const char* noun);
/// "4,096", and a mean below 100 with one decimal, as in "4.5".
QString amountText(double amount);
/// "25%", "3.1%".
QString percentText(double share);
/// "512 bytes", "1.5 MiB".
QString bytesText(std::uint64_t bytes);
/// The same, for a message that sets it against another amount: in bytes, if both would read alike.
QString bytesText(std::uint64_t bytes, std::uint64_t beside);
/// "830 ns", "1.25 ms".
QString durationText(double nanoseconds);
/// "; did you mean 'local'?" for a near miss, else the choices if they are few, else nothing.
QString suggestion(const QString& given, const QStringList& known);

/// A table for a terminal, with an empty line after it. All rows have as many cells.
QString alignedRows(const QList<QStringList>& rows);

} // namespace kp
