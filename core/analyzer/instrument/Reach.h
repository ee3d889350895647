#pragma once

#include "core/analyzer/instrument/ProgramFacts.h"
#include "core/protocol/Trace.h"

namespace kp {

/// Whose writes a work-item of the kernel could read, provided that no buffer is given to it twice.
Reach reachOf(const clang::FunctionDecl& kernel, const ProgramFacts& facts);

} // namespace kp
