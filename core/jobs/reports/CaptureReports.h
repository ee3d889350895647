#pragma once

#include "core/jobs/capture/Capture.h"
#include "core/jobs/reports/Json.h"

namespace kp {

Json captureToJson(const CaptureReport& report);
/// The first launches, the saved ones, and each kernel's total.
QString captureToText(const CaptureReport& report);

/// The cells of a row in the table of kernels: its name, launches, time in all, time of each, and share of `allNs`.
QStringList totalCells(const LaunchList& list, const LaunchList::Total& total, std::int64_t allNs);
std::int64_t timeOfAll(const std::vector<LaunchList::Total>& totals);
/// Likewise for a launch: its number, kernel, global and local size, and time.
QStringList launchCells(const LaunchList& list, const LaunchList::Launch& launch);

} // namespace kp
