#pragma once

#include "core/jobs/devices/PeakStore.h"

namespace kp {

Property summaryRow(const QString& label, const QString& text);
/// What most users want to know of a device, in plain units, as rows of the group "Summary".
std::vector<Property> summaryRows(const Device& device);

/// The summary, the measured peaks, each property of the device and its platform, and its extensions and features.
/// Names are unique, so that rows of several devices can stand side by side.
std::vector<Property> allRows(const DeviceList& list, const Device& device, const PeakTable& peaks);

/// As the driver gave it: "49152" for "48 KiB".
QString rawText(const Property& row);

} // namespace kp
