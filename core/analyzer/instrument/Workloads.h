#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/protocol/Profile.h"

namespace kp {

/// What the node itself computes, without its operands. A multiply-add counts 2 flops, and a function such as sin 1.
Workload workloadOf(const clang::Stmt& node);

} // namespace kp
