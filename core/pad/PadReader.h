#pragma once

#include "core/pad/Pad.h"

namespace kp {

/// Checks the keys and their kinds, and opens no file. `path` is absolute. Throws InputError with the place.
Pad readPad(const QString& text, const QString& path);

/// Throws InputError, with the nearest known key, if the table has any other.
void requireKeys(const Value& table, const QStringList& known, const QString& where);

} // namespace kp
