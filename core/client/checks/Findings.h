#pragma once

#include "core/client/Outcome.h"

namespace kp {

/// Adds a checked run's faults to the outcome as findings, with repeats merged, and warns of what was not checked.
/// Throws Failure if the report does not fit the table.
void addFindings(const FaultReport& report, const CheckTable& table, const Pad& pad, Outcome& outcome);

} // namespace kp
