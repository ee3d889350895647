#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// Answers a TypesRequest or a CodeRequest. Throws InputError and Failure.
Reply analyze(const Request& request);

} // namespace kp
