#pragma once

#include "core/data/Array.h"

namespace kp {

// Which elements a run writes is found from two runs that start from different contents: an element that is left as it
// was by both was not written. Flipping the lowest bit changes what a kernel computes from it as little as can be.

Array withLowestBitsFlipped(const Array& array);

/// A byte for each element: 1 if `plain` differs there from `initial`, or `flipped` from that with its bits flipped.
Array writtenElements(const Array& initial, const Array& plain, const Array& flipped);

} // namespace kp
