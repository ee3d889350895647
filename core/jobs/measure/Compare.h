#pragma once

#include "core/jobs/measure/Bench.h"

namespace kp {

struct DeviceRun {
    Device device;
    Outcome outcome;
    /// From the first device that gave a result. Nothing without a result.
    std::optional<OutputDifference> difference;
    Timing timing;
    bool hasDeviceTimes = true;

    /// "same output", or else what went wrong.
    QString text() const;
};

/// Runs and times the pad on each device here and on those machines, and tells `onRun` of each. The status is Findings
/// if the outputs differ, and else that of the first device that failed.
Outcome compareDevices(Runner& runner, Task task, const QStringList& farMachines, const RunOptions& options,
                       const JobControl& control, const std::function<void(const DeviceRun&)>& onRun);

} // namespace kp
