#include "core/pad/Template.h"

#include "core/data/Scalar.h"
#include "core/pad/Scope.h"

#include <QRegularExpression>

#include <cmath>

namespace kp {
namespace {

QString realLiteral(double value, Scalar scalar, const char* suffix)
{
    if (!std::isfinite(value))
        return std::isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";
    QString text = scalar.text(value);
    if (!text.contains('.'))
        text.insert(text.contains('e') ? text.indexOf('e') : text.size(), ".0");
    return text + suffix;
}

QString literal(const Value& value, QChar style)
{
    if (value.isList()) {
        QStringList items;
        for (const Value& item : value.items)
            items.append(literal(item, style));
        return items.join(", ");
    }
    if (value.isText())
        return value.text;
    const Number number = value.toNumber();
    if (style == 'f')
        return realLiteral(static_cast<float>(number.toDouble()), scalars::float32, "f");
    if (!number.isReal())
        return toText(number);
    if (style != 'd')
        return realLiteral(number.toDouble(), scalars::float64, "");
    std::int64_t integer = 0;
    scalars::int64.store(reinterpret_cast<std::byte*>(&integer), number);
    return toText(integer);
}

} // namespace

QString expandTemplate(const Value& value, Scope& scope)
{
    if (!value.isText())
        return value ? literal(scope.evaluate(value), {}) : QString();
    static const QRegularExpression piece(R"(\{\{|\}\}|\{([^{}]*?)(?::([df]))?\}|[{}])");
    QString expanded;
    qsizetype copied = 0;
    for (const auto& match : piece.globalMatch(value.text)) {
        expanded += value.text.mid(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        if (match.capturedLength() == 1)
            throw InputError(phrase("a lone '%1' in \"%2\"; write it twice for a brace", match.captured(), value.text),
                             value.place);
        if (expanded.endsWith('-') && match.hasCaptured(1) &&
            scope.evaluate(Value::ofText(match.captured(1), value.place)).number.toDouble() < 0)
            expanded += ' '; // two signs together would be a decrement
        if (!match.hasCaptured(1))
            expanded += match.captured()[0];
        else
            expanded += literal(scope.evaluate(Value::ofText(match.captured(1), value.place)),
                                match.hasCaptured(2) ? match.captured(2)[0] : QChar());
    }
    return expanded + value.text.mid(copied);
}

QString literalTemplate(QString text)
{
    return text.replace('{', "{{").replace('}', "}}");
}

} // namespace kp
