#pragma once

#include "core/client/BuildLog.h"
#include "core/protocol/Devices.h"

namespace kp {

/// If the error comes from a feature that the device lacks, or that the chosen version of OpenCL C lacks, this adds
/// the feature's name to its message, and the option that would enable it. For a missing macro, it says how to
/// give one.
void addFeatureAdvice(Diagnostic& error, const DeviceDescription& device, const QString& buildOptions);

} // namespace kp
