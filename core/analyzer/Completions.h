#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// All that could stand at the place, which is the start of a word. The program's own names come first.
std::vector<Completion> completionsAt(const CodeRequest& request);

} // namespace kp
