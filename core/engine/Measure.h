#pragma once

#include "core/protocol/Server.h"

namespace kp {

struct DeviceState;

/// Takes some seconds. docs/devices.md gives the method.
Peaks measurePeaks(DeviceState& device, Exchange& exchange);

} // namespace kp
