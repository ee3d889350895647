#pragma once

#include "ui/session/Devices.h"

namespace kp {

/// From now on, keeps the last lines of Kernelpad's log and of Qt's warnings.
void collectLog();

/// For a bug report: the versions, the system, the devices and those lines.
QString diagnosticsText(const Devices& devices);

} // namespace kp
