#pragma once

#include "core/protocol/Messages.h"

#include <kernelpad/bindings.hpp>

namespace kp {

ProbeReply probe(const ProbeRequest& request);

/// Without image formats.
DeviceDescription describeDevice(const cl::Device& device);

} // namespace kp
