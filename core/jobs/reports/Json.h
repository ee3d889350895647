#pragma once

#include "core/pad/Value.h"

#include <nlohmann/json_fwd.hpp>

namespace kp {

/// Unlike Qt's JSON, it has exact unsigned 64-bit integers.
using Json = nlohmann::json;

/// NaN and the infinities become "nan", "inf" and "-inf".
Json toJson(const Number& number);
Json toJson(const Value& value);
Value fromJson(const Json& json);

/// A member, or null where `json` is no object or lacks it. For reading files, which may hold anything.
const Json& memberOf(const Json& json, const char* key);
/// Empty where that member is no text.
QString textOf(const Json& json, const char* key);

enum class JsonLayout { OneLine, Indented };
/// With a line end.
QByteArray jsonText(Json json, JsonLayout layout = JsonLayout::OneLine);

} // namespace kp
