#pragma once

#include "core/client/DeviceList.h"
#include "core/jobs/Json.h"

namespace kp {

/// Measured peaks by Device::key, so that a new driver is measured anew.
using PeakTable = QMap<QString, Peaks>;

/// From the user's settings.
PeakTable storedPeaks();
void storePeaks(const Device& device, const Peaks& peaks);

QJsonObject peaksToJson(const Peaks& peaks);
Peaks peaksFromJson(const QJsonObject& json);
/// As rows of the group "Measured".
std::vector<Property> peakRows(const Peaks& peaks);

} // namespace kp
