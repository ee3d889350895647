#pragma once

#include "core/jobs/measure/Compare.h"
#include "core/jobs/measure/Tune.h"
#include "core/jobs/reports/Json.h"

namespace kp {

// docs/command-line.md lists the keys. Tables have their titles in the first row.

Json benchToJson(const BenchReport& report);
QList<QStringList> benchTable(const BenchReport& report);

Json tuneToJson(const TuneReport& report);
/// The fastest first.
QList<QStringList> tuneTable(const TuneReport& report);
QByteArray tuneToCsv(const TuneReport& report);

Json deviceRunToJson(const DeviceRun& run);
QList<QStringList> compareTable(const std::vector<DeviceRun>& runs);

/// Chrome's trace format, with a track for each kind of command.
QByteArray chromeTrace(const RunResult& result);

} // namespace kp
