#pragma once

#include "core/jobs/reports/Json.h"
#include "core/protocol/DeviceList.h"

namespace kp {

/// Measured peaks by Device::key, so that a new driver is measured anew.
using PeakTable = QMap<QString, Peaks>;

/// From the user's settings.
PeakTable storedPeaks();
void storePeaks(const Device& device, const Peaks& peaks);

Json peaksToJson(const Peaks& peaks);
Peaks peaksFromJson(const Json& json);
/// As rows of the group "Measured".
std::vector<Property> peakRows(const Peaks& peaks);

} // namespace kp
