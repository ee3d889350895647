#include "core/jobs/debug/Checked.h"

#include <QFileInfo>

namespace kp {

Outcome runChecked(Runner& runner, const Task& task, RunOptions options, const CheckedRun& mode,
                   const JobControl& control)
{
    options.mode = mode;
    options.runsChecks = options.runsChecks && !mode.isQuick;
    Outcome outcome = runner.run(task, options, control);
    if (outcome.status == Status::TimedOut && mode.sanitizes && !mode.isQuick)
        outcome.message += ". Sanitize is slower than a plain run; --quick runs only the first and the last work-group";
    if (outcome.status != Status::Ok)
        return outcome;
    outcome.message =
        mode.sanitizes
            ? "Sanitize found no bad access, race, divergent barrier, uninitialised value or undefined arithmetic"
            : "the checked run found no bad access or division by zero";
    if (mode.isQuick)
        outcome.message += " in the first and the last work-group";
    if (!outcome.checkWarnings.empty())
        outcome.message += ", but its warnings say what it could not tell";
    return outcome;
}

std::optional<DriverSetup> unregisteredSimulator()
{
    const QFileInfo library(qEnvironmentVariable("KERNELPAD_OCLGRIND", "/usr/lib/oclgrind/liboclgrind-rt-icd.so"));
    if (!library.isFile())
        return std::nullopt;
    return DriverSetup{std::vector<Driver>{{library.absoluteFilePath(), library.absoluteFilePath()}}};
}

} // namespace kp
