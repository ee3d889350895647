#pragma once

#include "core/data/ElementType.h"
#include "core/pad/Value.h"

namespace kp {

/// What a pad must say for an argument to get those bytes: a number, a list or a table, or else `{ raw = "..." }`.
/// `type` may be null.
Value valueWithBytes(const QByteArray& bytes, const TypePtr& type);

} // namespace kp
