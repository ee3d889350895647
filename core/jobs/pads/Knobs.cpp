#include "core/jobs/pads/Knobs.h"

#include "core/client/Outcome.h"
#include "core/pad/guess/GuessedPad.h"
#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

#include <cmath>

namespace kp {
namespace {

Number withFewDigits(double value)
{
    return QString::number(value, 'g', 6).toDouble();
}

std::pair<Number, Number> rangeAround(const Number& number)
{
    const double value = number.toDouble();
    if (!number.isReal()) {
        const auto reach = static_cast<std::int64_t>(std::clamp(4 * std::abs(value), 10.0, 0x1p62));
        return {value < 0 ? -reach : value > 1 ? 1 : 0, reach};
    }
    const double size = std::abs(value);
    const double reach = size == 0 || (size > 0.25 && size < 1) ? 1 : 4 * size;
    return {withFewDigits(value > 0 ? 0 : -reach), withFewDigits(reach)};
}

Value valuesAround(const Number& number)
{
    Value list = Value::ofList({});
    const double value = number.toDouble();
    const auto factors =
        !number.isReal() && value == 1 ? std::vector{1.0, 2.0, 4.0, 8.0} : std::vector{0.25, 0.5, 1.0, 2.0, 4.0};
    for (const double factor : factors) {
        const Number scaled = factor == 1       ? number
                              : number.isReal() ? withFewDigits(value * factor)
                                                : Number(std::llround(value * factor));
        if (scaled.toDouble() != 0 && (list.items.empty() || list.items.back().number != scaled))
            list.items.push_back(Value::ofNumber(scaled));
    }
    return value == 0 ? Value::ofList({Value::ofNumber(0), Value::ofNumber(1)}) : list;
}

/// One letter for each byte, with spaces in place of comments and strings.
QString codeOf(const QByteArray& source)
{
    static const QRegularExpression other(R"(//[^\n]*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')");
    QString code = QString::fromLatin1(source);
    for (const auto& match : other.globalMatch(QString::fromLatin1(source)))
        std::replace_if(
            code.begin() + match.capturedStart(), code.begin() + match.capturedEnd(),
            [](QChar letter) { return letter != '\n'; }, ' ');
    return code;
}

QByteArray guardedDefine(const QString& macro, const QByteArray& line, const QByteArray& source)
{
    const QByteArray end = source.contains("\r\n") ? "\r\n" : "\n";
    return "#ifndef " + macro.toUtf8() + end + line + end + "#endif";
}

/// From the variable that the statement sets, where there is one.
QString macroNameFor(const QString& code, qsizetype position, const QString& otherTexts)
{
    static const QRegularExpression assigned(R"((\w+)\s*(?:\[[^;=]*\])?\s*[-+*/]?=(?!=)[^;{}=]*\z)");
    const auto match = assigned.match(code.left(position).right(300));
    const QString stem =
        match.hasMatch() && isIdentifier(match.captured(1)) ? match.captured(1).toUpper() + "_VALUE" : "VALUE";
    QString name = stem;
    for (int number = 2; (code + ' ' + otherTexts).contains(QRegularExpression(phrase(R"(\b%1\b)", name))); ++number)
        name = stem + toText(number);
    return name;
}

/// Before the first line that is neither empty nor a comment.
qsizetype startOfCode(const QByteArray& source, const QString& code)
{
    static const QRegularExpression letter(R"(\S)");
    const qsizetype first = code.indexOf(letter);
    const qsizetype line = code.lastIndexOf('\n', first) + 1;
    return source.mid(line, first - line).trimmed().isEmpty() ? line : 0;
}

} // namespace

void addKnob(PadEditor& pad, const QString& param, Knob knob)
{
    const KeyPath path{"params", param};
    const Value entry = pad.value(path);
    const Value value = entry.isTable() ? entry["value"] : entry;
    if (knob == Knob::Slider ? entry["min"] && entry["max"] : !entry["tune"].items.empty())
        return;
    if (!value.isNumeric())
        throw InputError(phrase("'%1' is %2; only a plain number can be varied", param,
                                value.isText() ? "an expression" : value.kindText()));
    pad.set(path + KeyPath{"value"}, value);
    if (knob == Knob::Tuned)
        return pad.set(path + KeyPath{"tune"}, valuesAround(value.number));
    const auto [min, max] = rangeAround(value.number);
    pad.set(path + KeyPath{"min"}, entry["min"] ? entry["min"] : Value::ofNumber(min));
    pad.set(path + KeyPath{"max"}, entry["max"] ? entry["max"] : Value::ofNumber(max));
}

QString addParam(PadEditor& pad, const QString& name, const Value& value)
{
    static const QStringList builtIn =
        positionNames() + QStringList{"time", "frame", "mouse", "device", "kernels", "group"};
    if (!isIdentifier(name))
        throw InputError(phrase("'%1' is not a name: use letters, digits and _, and start with a letter", name));
    const QString free = freeNameIn(pad.value({}), builtIn.contains(name) ? name + '_' : padNameFor(name));
    pad.set({"params", free}, value);
    return free;
}

QString NumberInText::templateOf(const QString& param) const
{
    return number.isReal() && suffix.toLower() == "f" ? phrase("{%1:f}", param) : phrase("{%1}%2", param, suffix);
}

std::vector<NumberInText> numbersIn(const QString& text)
{
    static const QRegularExpression literal(
        R"((?<![\w.])(0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)([fFhH]|[uUlL]*)(?![\w.]))");
    static const QRegularExpression octal(R"(\A0\d+\z)");
    std::vector<NumberInText> numbers;
    for (const auto& match : literal.globalMatch(text)) {
        const auto number = Number::parse(match.captured(1));
        if (!number || match.captured(1).contains(octal))
            continue;
        // A hexadecimal number that needs its type's top bit is unsigned, which the same in decimal is not.
        const QString suffix = match.captured(2);
        const bool needsTopBit = number->bits() >> 63 == 1 || (number->bits() >> 31 == 1 && suffix.isEmpty());
        const bool needsMark = match.captured(1).startsWith("0x", Qt::CaseInsensitive) && needsTopBit &&
                               !suffix.contains('u', Qt::CaseInsensitive);
        numbers.push_back({match.capturedStart(), match.capturedLength(), *number, needsMark ? 'u' + suffix : suffix});
    }
    return numbers;
}

std::optional<SourceKnob> SourceKnob::ofMacro(const QByteArray& source, const QString& macro)
{
    const QString code = codeOf(source);
    const QRegularExpression definition(phrase(R"(^[ \t]*#[ \t]*define[ \t]+%1\b(.*))", macro),
                                        QRegularExpression::MultilineOption);
    const auto match = definition.match(code);
    static const QRegularExpression oneNumber(R"(\A\s+\(?\s*(-?)\s*([\w.]+(?:[eE][-+]\w+)?)\s*\)?\s*\z)");
    const auto body = oneNumber.match(match.captured(1));
    const std::vector<NumberInText> numbers = numbersIn(body.captured(2));
    if (numbers.size() != 1)
        return std::nullopt;
    if (code.count(definition) > 1)
        throw InputError(phrase("%1 has several definitions, so one value cannot stand for it", macro));
    SourceKnob knob{macro, numbers.front(), source};
    const Number size = knob.value.number;
    if (body.capturedLength(1) > 0)
        knob.value.number = size.isReal() ? Number(-size.toDouble()) : Number(-static_cast<std::int64_t>(size.bits()));
    const QRegularExpression guard(phrase(R"(#[ \t]*(ifndef|if[ \t]*![ \t]*defined)[ \t(]*%1\b[ \t)]*\s*\z)", macro));
    if (!code.left(match.capturedStart()).right(400).contains(guard)) {
        QByteArray line = source.mid(match.capturedStart(), match.capturedLength());
        if (const qsizetype comment = line.lastIndexOf("/*"); comment > line.lastIndexOf("*/"))
            line.truncate(comment); // it goes on below, and so comes after the #endif
        if (line.endsWith('\r'))
            line.chop(1);
        knob.source.replace(match.capturedStart(), line.size(), guardedDefine(macro, line, source));
    }
    return knob;
}

std::optional<SourceKnob> SourceKnob::at(const QByteArray& source, qsizetype position, const QString& otherTexts)
{
    static const QRegularExpression defining(R"(\A[ \t]*#[ \t]*define[ \t]+(\w+))");
    static const QRegularExpression word(R"(\b[A-Za-z_]\w*)");
    const QString code = codeOf(source);
    const qsizetype start = position > 0 ? code.lastIndexOf('\n', position - 1) + 1 : 0;
    const QString line = code.mid(start).section('\n', 0, 0);
    const qsizetype column = position - start;
    QStringList macros;
    for (const auto& match : word.globalMatch(line)) {
        if (match.capturedStart() <= column && column <= match.capturedEnd())
            macros.append(match.captured());
    }
    if (const auto match = defining.match(line); match.hasMatch())
        macros.append(match.captured(1));
    for (const QString& macro : macros) {
        if (auto knob = ofMacro(source, macro))
            return knob;
    }
    for (const NumberInText& number : numbersIn(line)) {
        if (column < number.start || column > number.start + number.length)
            continue;
        SourceKnob knob{macroNameFor(code, start + number.start, otherTexts), number, source};
        const QByteArray literal = source.mid(start + number.start, number.length);
        knob.source.replace(start + number.start, number.length, knob.macro.toUtf8());
        knob.source.insert(startOfCode(source, code),
                           guardedDefine(knob.macro, "#define " + knob.macro.toUtf8() + ' ' + literal, source) +
                               (source.contains("\r\n") ? "\r\n" : "\n"));
        return knob;
    }
    return std::nullopt;
}

QString SourceKnob::addTo(PadEditor& pad, Knob knob) const
{
    const KeyPath define{"program", "defines", macro};
    QString param = paramOfMacro(pad.value({}), macro);
    if (param.isEmpty()) {
        const Value given = pad.value(define);
        const std::vector<NumberInText> numbers = numbersIn(given.isText() ? given.text : toToml(given));
        if (given && (numbers.size() != 1 || (given.isText() && numbers.front().length != given.text.size())))
            throw InputError(phrase("the pad defines %1 as %2, which is not a plain number", macro, toToml(given)));
        const NumberInText& present = given ? numbers.front() : value;
        param = addParam(pad, macro, given.isNumeric() ? given : Value::ofNumber(present.number));
        pad.set(define, Value::ofText(present.templateOf(param)));
    }
    addKnob(pad, param, knob);
    return param;
}

QString paramOfMacro(const Value& root, const QString& macro)
{
    static const QRegularExpression whole(R"(\A\{(\w+)(:[df])?\}\w*\z)");
    const QString name = whole.match(root["program"]["defines"][macro].text).captured(1);
    return root["params"][name] ? name : QString();
}

QStringList macrosFixingLocalSize(const Value& root, const QByteArray& source)
{
    static const QRegularExpression localArray(R"(\b(?:__)?local\s[^;(){}]*\[[^;{}]*\]\s*;)");
    QList<Number> sizes;
    for (const Value& launch : root["launch"].items) {
        for (const Value& axis : launch["local"].isList() ? launch["local"].items : std::vector{launch["local"]})
            sizes.append(axis.number);
    }
    QStringList macros;
    for (const auto& array : localArray.globalMatch(codeOf(source))) {
        for (const NameUse& use : namesIn(array.captured().section('[', 1))) {
            std::optional<SourceKnob> knob;
            Outcome ignored; // it has several definitions
            recordFailure(ignored, [&] { knob = SourceKnob::ofMacro(source, use.name); });
            if (knob && knob->value.number.toDouble() > 1 && sizes.contains(knob->value.number))
                macros.append(use.name);
        }
    }
    macros.removeDuplicates();
    return macros;
}

} // namespace kp
