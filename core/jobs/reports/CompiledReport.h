#pragma once

#include "core/jobs/compiled/Compiled.h"
#include "core/jobs/reports/Json.h"

namespace kp {

/// docs/command-line.md lists the keys.
Json compiledToJson(const Compiled& compiled);
/// The titles, and a row for each kernel. A figure that the compiler never tells has no column.
QList<QStringList> compiledTable(const Compiled& compiled);
/// The table, and the code with each place of the source above its instructions.
QString compiledToText(const Compiled& compiled);

} // namespace kp
