#include "core/pad/Value.h"

#include <QRegularExpression>

namespace kp {

const Value& Value::operator[](const QString& key) const
{
    static const Value absent;
    const qsizetype index = keys.indexOf(key);
    return index < 0 ? absent : items[index];
}

void Value::insert(const QString& key, Value item)
{
    keys.append(key);
    items.push_back(std::move(item));
}

QString Value::kindText() const
{
    switch (kind) {
    case Kind::Absent:
        return "nothing";
    case Kind::Number:
        return "the number " + toText(number);
    case Kind::Boolean:
        return toToml(*this);
    case Kind::Text:
        return phrase("the text '%1'", text.left(60));
    case Kind::List:
        return "a list";
    case Kind::Table:
        return "a table";
    case Kind::Resource:
        return phrase("the whole of '%1'", text);
    }
    return {};
}

Number Value::toNumber() const
{
    if (!isNumeric())
        throw InputError(phrase("a number is needed, not %1", kindText()));
    return number;
}

std::uint64_t Value::toCount() const
{
    const auto integer = toNumber().toInteger();
    if (!integer)
        throw InputError(phrase("%1 is not a whole number; divide with // or ceil_div(a, b)", number));
    if (*integer < 0 || *integer > INT64_MAX)
        throw InputError(phrase("%1 is %2", number, *integer < 0 ? "negative" : "too large"));
    return static_cast<std::uint64_t>(*integer);
}

QString toToml(const Value& value)
{
    QStringList parts;
    switch (value.kind) {
    case Value::Kind::Absent:
        return {};
    case Value::Kind::Boolean:
        return value.number.bits() ? "true" : "false";
    case Value::Kind::Text:
    case Value::Kind::Resource:
        return tomlString(value.text);
    case Value::Kind::Number: {
        const QString text = toText(value.number);
        if (value.number.kind() == Number::Kind::Unsigned && value.number.bits() > INT64_MAX)
            return tomlString(text); // TOML's integers are signed
        static const QRegularExpression integer("^-?\\d+$");
        return value.number.isReal() && text.contains(integer) ? text + ".0" : text;
    }
    case Value::Kind::List:
        for (const Value& item : value.items)
            parts.append(toToml(item));
        return '[' + parts.join(", ") + ']';
    case Value::Kind::Table:
        for (qsizetype index = 0; index < value.keys.size(); ++index)
            parts.append(tomlKey(value.keys[index]) + " = " + toToml(value.items[index]));
        return parts.isEmpty() ? "{}" : "{ " + parts.join(", ") + " }";
    }
    return {};
}

QString tomlString(const QString& text)
{
    static const QRegularExpression plainLines(R"(\A(?:(?!''')[^\x00-\x08\x0b-\x1f\x7f])*+(?<=\n)\z)");
    if (text.contains(plainLines)) // a script
        return "'''\n" + text + "'''";
    QString quoted = "\"";
    for (const QChar c : text) {
        if (c == '"' || c == '\\')
            quoted += '\\' + QString(c);
        else if (c.unicode() < 0x20 || c.unicode() == 0x7f)
            quoted += c == '\n' ? "\\n" : "\\u" + QString::number(c.unicode(), 16).rightJustified(4, '0');
        else
            quoted += c;
    }
    return quoted + '"';
}

QString tomlKey(const QString& key)
{
    static const QRegularExpression bare(R"(\A[A-Za-z0-9_-]+\z)");
    return key.contains(bare) ? key : tomlString(key);
}

} // namespace kp
