#pragma once

#include "core/jobs/capture/PadWriter.h"

namespace kp {

/// Whether Intel's OpenCL Intercept Layer has written this folder, for one captured launch.
bool isInterceptFolder(const QString& path);

/// Writes that launch as a pad into `target`, and tries it on the device. Throws InputError and Failure.
SavedPad importInterceptFolder(const QString& path, const QString& target, Runner& runner, const QString& device,
                               const JobControl& control);

} // namespace kp
