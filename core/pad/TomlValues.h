#pragma once

#include "core/pad/Value.h"

namespace kp {

/// The whole document as a table, with the place of each value. Throws InputError for bad TOML.
Value parseToml(const QString& text, const QString& path);

/// One value, such as `[1, "n"]`; nothing if the text is not one.
std::optional<Value> parseTomlValue(const QString& text);

} // namespace kp
