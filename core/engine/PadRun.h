#pragma once

#include "core/protocol/Server.h"

namespace kp {

struct DeviceState;

/// Runs the pad's frames, and then its checks. The result's arrays lie in the exchange's shared memory.
RunResult runPad(const RunRequest& request, DeviceState& device, Exchange& exchange);

} // namespace kp
