#pragma once

#include "core/pad/Value.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace kp {

/// NaN and the infinities become "nan", "inf" and "-inf". Integers are exact, if jsonText writes them.
QJsonValue toJson(const Number& number);
QJsonValue toJson(const Value& value);
Value fromJson(const QJsonValue& json);

QByteArray jsonText(const QJsonObject& object, QJsonDocument::JsonFormat format = QJsonDocument::Compact);

/// A JSON array of convert(item) for each item.
template <class Items, class Convert>
QJsonArray jsonArray(const Items& items, Convert convert)
{
    QJsonArray array;
    for (const auto& item : items)
        array.append(convert(item));
    return array;
}

} // namespace kp
