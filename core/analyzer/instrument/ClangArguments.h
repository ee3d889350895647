#pragma once

#include "core/protocol/Messages.h"

namespace kp {

constexpr const char* mainFileName = "input.cl";

/// Those with which Clang sees a program as nearly as possible as the device's own compiler does.
QStringList clangArguments(const Program& program, const DeviceDescription& device);

} // namespace kp
