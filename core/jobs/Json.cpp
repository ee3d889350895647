#include "core/jobs/Json.h"

#include <QUuid>

#include <cmath>

namespace kp {
namespace {

/// Qt's JSON has no unsigned 64-bit integers. They travel as strings between two marks that no user's text has.
const QByteArray& unsignedMark()
{
    static const QByteArray mark = QUuid::createUuid().toByteArray(QUuid::Id128);
    return mark;
}

} // namespace

QJsonValue toJson(const Number& number)
{
    if (number.isReal())
        return std::isfinite(number.toDouble()) ? QJsonValue(number.toDouble()) : QJsonValue(toText(number));
    if (number.kind() == Number::Kind::Unsigned && number.bits() > INT64_MAX)
        return unsignedMark() + toText(number) + unsignedMark();
    return static_cast<qint64>(number.bits());
}

QJsonValue toJson(const Value& value)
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
    QJsonObject object;
    for (const QString& key : value.keys)
        object[key] = toJson(value[key]);
    return object;
}

Value fromJson(const QJsonValue& json)
{
    if (json.isBool())
        return Value::ofBoolean(json.toBool());
    if (json.isDouble())
        return Value::ofNumber(static_cast<double>(json.toInteger()) == json.toDouble() ? Number(json.toInteger())
                                                                                        : Number(json.toDouble()));
    if (json.isString())
        return Value::ofText(json.toString());
    Value list = json.isArray() ? Value::ofList({}) : Value();
    for (const auto& item : json.toArray())
        list.items.push_back(fromJson(item));
    return list;
}

QByteArray jsonText(const QJsonObject& object, QJsonDocument::JsonFormat format)
{
    return QJsonDocument(object)
               .toJson(format)
               .replace('"' + unsignedMark(), "")
               .replace(unsignedMark() + '"', "")
               .trimmed() +
           '\n';
}

} // namespace kp
