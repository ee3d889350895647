#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// A copy of the program that also records the selected expression, as the engine's Recorder describes. Each function
/// from which it can be reached gets one more parameter. Headers are changed in the mirror. Throws InputError.
CodeReply instrument(const CodeRequest& request);

} // namespace kp
