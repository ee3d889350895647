#pragma once

#include "core/pad/Scope.h"
#include "core/protocol/RunResult.h"

namespace kp {

/// Tests the scope's present contents. A check that cannot be evaluated throws InputError.
CheckResult runCheck(const CheckSpec& check, Scope& scope);

} // namespace kp
