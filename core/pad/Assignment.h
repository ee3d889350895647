#pragma once

#include "core/data/ElementType.h"
#include "core/pad/Value.h"

namespace kp {

/// The part of a value that one number of an element takes. It points into that value.
struct Assignment {
    Leaf leaf;
    const Value* value;
};

/// Spreads a value over an element: a list gives one item per member or per number, a table one per named field, and
/// anything else goes to every number. Throws InputError if the shapes differ.
std::vector<Assignment> spread(const Value& value, const ElementType& type);

/// Overwrites one element with an evaluated value. Fields that are left out, and padding, become zero.
void storeValue(const Value& value, const ElementType& type, std::byte* element);

} // namespace kp
