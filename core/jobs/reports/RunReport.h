#pragma once

#include "core/client/Outcome.h"
#include "core/data/Statistics.h"
#include "core/jobs/reports/Json.h"

namespace kp {

/// The message with its place in front.
QString placedMessage(const Outcome& outcome);

/// What every report has, and whatever else the outcome holds; docs/command-line.md lists the keys.
Json outcomeToJson(const Outcome& outcome);
Json kernelsToJson(const ProgramInfo& program);
/// Flat, in storage order, without padding.
Json scalarsToJson(const Array& array);

/// "blur(image2d_t photo, int radius)", one kernel to a line.
QString kernelsToText(const ProgramInfo& program);
/// A line for each buffer, launch and check.
QString resultToText(const RunResult& result);

/// "blur 0.21 ms · 1 check passed", for the status bar.
QString resultInBrief(const RunResult& result);
/// "min 0  max 1  mean 0.5  3 NaN"
QString statisticsText(const Statistics& all);
/// "412 GB/s, 1300 GFLOP/s", as far as the pad gives the work.
QString ratesText(const LaunchTotal& launch);

} // namespace kp
