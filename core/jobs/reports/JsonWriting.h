#pragma once

// For the files that make JSON. The library's header takes long to compile, so other headers include only Json.h.

#include "core/jobs/reports/Json.h"

#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<QString> {
    // NOLINTNEXTLINE(readability-identifier-naming): the library's name
    static void to_json(json& target, const QString& text) { target = text.toStdString(); }
};

namespace kp {

/// A JSON array of convert(item) for each item.
template <class Items, class Convert>
Json jsonArray(const Items& items, Convert convert)
{
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

/// The value if the condition holds, and else null.
template <class T>
Json nullUnless(bool condition, const T& value)
{
    return condition ? Json(value) : Json();
}

inline Json withPlace(Json object, const Place& place)
{
    object["file"] = nullUnless(place.isKnown(), place.file);
    object["line"] = nullUnless(place.line > 0, place.line);
    object["column"] = nullUnless(place.column > 0, place.column);
    return object;
}

} // namespace kp
