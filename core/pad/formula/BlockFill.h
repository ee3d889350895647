#pragma once

#include "core/data/Array.h"

namespace kp {

class Scope;

/// Does what Interpreter::fill does with a formula, on blocks of elements and on all cores, and to the same bits. Gives
/// the first index of each block of `scanBlock` elements that it has left to Lua, such as one with an error in it.
/// Nothing if it has left them all, as it does for a formula of a rare form.
std::optional<std::vector<std::uint64_t>> fillBlocks(Scope& scope, Array& array, const Leaf& leaf,
                                                     const QString& formula, const Extent& whole, std::uint64_t first);

} // namespace kp
