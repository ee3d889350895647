#pragma once

#include "core/engine/EventLog.h"
#include "core/pad/Scope.h"

namespace kp {

// The commands of a host script that move data. They take the script's arguments, and do not wait.

/// The buffer or image that an argument names. Throws InputError if it is anything else.
Resource& resourceArgument(Scope& scope, const std::vector<Value>& arguments, std::size_t index);

/// fill(b, value)
void fillCommand(Scope& scope, const std::vector<Value>& arguments);
/// copy(from, to, { from = origin, to = origin, size = extent })
void copyCommand(Scope& scope, const std::vector<Value>& arguments, EventLog& log);

} // namespace kp
