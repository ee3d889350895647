#pragma once

#include "core/data/ElementType.h"
#include "core/pad/Value.h"

namespace kp {

/// Which size an integer with this name usually holds.
enum class SizeRole { None, Count, Width, Height, Depth };
SizeRole sizeRoleOf(const QString& name);

/// A value that usually gives a meaningful result for an argument or a field of this name and type.
Value guessValue(const QString& name, const ElementType& type);

} // namespace kp
