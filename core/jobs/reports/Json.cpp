#include "core/jobs/reports/JsonWriting.h"

#include <cmath>

namespace kp {
namespace {

/// The library would write 1.0, and readers with fixed types take the released reports' 1 for an integer.
void dropEmptyFractions(Json& json)
{
    if (json.is_structured()) {
        for (Json& item : json)
            dropEmptyFractions(item);
    } else if (json.is_number_float()) {
        const auto number = json.get<double>();
        if (number == std::trunc(number) && std::abs(number) <= 0x1p53)
            json = static_cast<std::int64_t>(number);
    }
}

} // namespace

Json toJson(const Number& number)
{
    if (number.isReal())
        return std::isfinite(number.toDouble()) ? Json(number.toDouble()) : Json(toText(number));
    return number.kind() == Number::Kind::Unsigned ? Json(number.bits())
                                                   : Json(static_cast<std::int64_t>(number.bits()));
}

Json toJson(const Value& value)
{
    switch (value.kind) {
    case Value::Kind::Absent:
        return {};
    case Value::Kind::Number:
        return toJson(value.number);
    case Value::Kind::Boolean:
        return value.number.bits() != 0;
    case Value::Kind::Text:
    case Value::Kind::Resource:
        return value.text;
    case Value::Kind::List:
        return jsonArray(value.items, [](const Value& item) { return toJson(item); });
    case Value::Kind::Table:
        break;
    }
    Json object = Json::object();
    for (const QString& key : value.keys)
        object[key.toStdString()] = toJson(value[key]);
    return object;
}

Value fromJson(const Json& json)
{
    if (json.is_boolean())
        return Value::ofBoolean(json.get<bool>());
    if (json.is_number_unsigned())
        return Value::ofNumber(json.get<std::uint64_t>());
    if (json.is_number_integer())
        return Value::ofNumber(json.get<std::int64_t>());
    if (json.is_number())
        return Value::ofNumber(json.get<double>());
    if (json.is_string())
        return Value::ofText(toText(json.get<std::string>()));
    if (!json.is_array())
        return {};
    Value list = Value::ofList({});
    for (const Json& item : json)
        list.items.push_back(item.is_structured() ? Value() : fromJson(item));
    return list;
}

const Json& memberOf(const Json& json, const char* key)
{
    static const Json absent;
    return json.contains(key) ? json[key] : absent;
}

QString textOf(const Json& json, const char* key)
{
    return fromJson(memberOf(json, key)).text;
}

QByteArray jsonText(Json json, JsonLayout layout)
{
    dropEmptyFractions(json);
    return QByteArray::fromStdString(json.dump(layout == JsonLayout::Indented ? 4 : -1) + '\n');
}

} // namespace kp
