#include "core/pad/TomlValues.h"

#include <QRegularExpression>

#include <algorithm>
#include <toml++/toml.h>

namespace kp {
namespace {

constexpr int maxNesting = 32;
constexpr std::size_t maxKeys = 4096;

Place placeOf(const toml::source_region& region, const QString& path)
{
    return {path, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

/// toml++ limits the nesting of brackets, but runs out of stack on that of a dotted key.
void checkDottedKeys(const QString& text, const QString& path)
{
    static const QString quoted = R"("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')";
    static const QString key = phrase(R"((?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|%1)[ \t]*+\.){%2})", quoted, maxNesting);
    static const QString passedOver = R"(#.*|'''(?s:.*?)'''|"""(?s:\\.|.)*?"""|)" + quoted;
    static const QRegularExpression tooLong(key + "|(?:" + passedOver + ")(*SKIP)(*F)",
                                            QRegularExpression::MultilineOption);
    if (const qsizetype at = text.indexOf(tooLong); at >= 0)
        throw InputError(phrase("this key is nested more than %1 deep", maxNesting),
                         {path, static_cast<int>(text.first(at).count('\n')) + 1});
}

Value fromToml(const toml::node& node, const QString& path, int depth = 0)
{
    if (depth > maxNesting)
        throw InputError(phrase("this value is nested more than %1 deep", maxNesting), placeOf(node.source(), path));
    Value value;
    if (const auto* table = node.as_table()) {
        if (table->size() > maxKeys)
            throw InputError(phrase("this table has %1 keys, and the limit is %2", table->size(), maxKeys),
                             placeOf(node.source(), path));

        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [key, item] : *table)
            entries.emplace_back(&key, &item);
        std::ranges::sort(
            entries, [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
        value = Value::emptyTable();
        for (const auto& [key, item] : entries)
            value.insert(QString::fromUtf8(key->data(), static_cast<qsizetype>(key->length())),
                         fromToml(*item, path, depth + 1));
    } else if (const auto* array = node.as_array()) {
        value = Value::ofList({});
        for (const toml::node& item : *array)
            value.items.push_back(fromToml(item, path, depth + 1));
    } else if (const auto* text = node.as_string()) {
        value = Value::ofText(QString::fromStdString(text->get()));
    } else if (const auto* integer = node.as_integer()) {
        value = Value::ofNumber(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
        value = Value::ofNumber(real->get());
    } else if (const auto* truth = node.as_boolean()) {
        value = Value::ofBoolean(truth->get());
    } else {
        throw InputError("a pad has no use for a date or a time; put an expression in quotes",
                         placeOf(node.source(), path));
    }
    value.place = placeOf(node.source(), path);
    return value;
}

} // namespace

Value parseToml(const QString& text, const QString& path)
{
    checkDottedKeys(text, path);
    try {
        return fromToml(toml::parse(text.toStdString()), path);
    } catch (const toml::parse_error& error) {
        QString reason = toText(std::string(error.description()));
        if (reason.contains("TOML_MAX_NESTED_VALUES"))
            throw InputError(phrase("this value is nested more than %1 deep", maxNesting),
                             placeOf(error.source(), path));
        reason.replace("Error while parsing", "bad TOML in this");
        if (reason.contains("value") || reason.contains("boolean") || reason.contains("floating-point"))
            reason += " (text and expressions need quotes)";
        throw InputError(reason, placeOf(error.source(), path));
    }
}

std::optional<Value> parseTomlValue(const QString& text)
{
    try {
        const Value document = parseToml("value = " + text, {});
        return document.items.size() == 1 ? std::optional(document.items.front()) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace kp
