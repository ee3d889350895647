#pragma once

#include "core/pad/guess/KernelFacts.h"

namespace kp {

/// Goes through the model once, with polynomials for values.
KernelFacts findFacts(const GuessSubject& subject);

} // namespace kp
