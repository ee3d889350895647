#pragma once

#include "core/protocol/Devices.h"
#include "core/protocol/RunResult.h"

namespace kp {

// What a run does not show by itself. Each gives an empty text if there is nothing to warn of.

/// Drivers drop what does not fit in their printf buffer, and neither they nor printf's result tell of it.
QString lostOutputWarning(const DeviceDescription& device, const QString& source, const QString& printed);

/// For a kernel that comes near the time after which the system resets the GPU.
QString longKernelWarning(const DeviceDescription& device, const RunResult& result);

} // namespace kp
