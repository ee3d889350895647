#include "core/jobs/debug/Sanitize.h"

#include "core/client/SourceMirror.h"
#include "core/data/Files.h"
#include "core/jobs/debug/OclgrindReports.h"

#include <QDir>
#include <QStandardPaths>

namespace kp {
namespace {

constexpr int mostReports = 100'000;

QString oclgrindLibrary()
{
    if (const QString named = qEnvironmentVariable("KERNELPAD_OCLGRIND"); !named.isEmpty())
        return absolutePath(named);
    QStringList candidates;
    for (const Driver& driver : installedDrivers())
        candidates += driver.library.contains("oclgrind") ? QStringList{driver.library} : QStringList();
    if (const QString program = QStandardPaths::findExecutable("oclgrind"); !program.isEmpty()) {
        for (const char* folder : {"lib/oclgrind", "lib", "lib64"})
            candidates.append(
                absolutePath(phrase("../../%1/liboclgrind-rt-icd.so", folder), QFileInfo(program).canonicalFilePath()));
    }
    candidates.append("/usr/lib/oclgrind/liboclgrind-rt-icd.so");
    candidates.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (candidates.isEmpty())
        throw Failure{Status::NoDevice, "Sanitize needs Oclgrind: install the package oclgrind, or set "
                                        "KERNELPAD_OCLGRIND to its liboclgrind-rt-icd.so"};
    return candidates.front();
}

DriverSetup simulatorSetup(Runner& runner, const Task& task, bool isQuick, const Waiting& waiting)
{
    const QString library = oclgrindLibrary();
    DriverSetup setup{std::vector<Driver>{{library, library}},
                      {{"OCLGRIND_DATA_RACES", "1"},
                       {"OCLGRIND_QUICK", isQuick ? "1" : "0"},
                       {"OCLGRIND_MAX_ERRORS", toText(mostReports)},
                       // The optimiser removes some bugs, and makes instructions that Oclgrind stops at.
                       {"OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable"}}};
    if (runner.devices(waiting).devices().empty())
        return setup;
    const Properties limits = runner.devices(waiting).choose(task.device).description.properties;
    for (const auto& [variable, property] : {std::pair{"OCLGRIND_GLOBAL_MEM_SIZE", "CL_DEVICE_GLOBAL_MEM_SIZE"},
                                             {"OCLGRIND_LOCAL_MEM_SIZE", "CL_DEVICE_LOCAL_MEM_SIZE"},
                                             {"OCLGRIND_CONSTANT_MEM_SIZE", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"},
                                             {"OCLGRIND_MAX_WGSIZE", "CL_DEVICE_MAX_WORK_GROUP_SIZE"},
                                             {"OCLGRIND_COMPUTE_UNITS", "CL_DEVICE_MAX_COMPUTE_UNITS"}})
        setup.environment[variable] = toText(std::min<std::uint64_t>(limits.number(property), INT32_MAX));
    return setup;
}

struct Simulation {
    Outcome outcome;
    QString failure; ///< Oclgrind's own
};

Simulation simulate(DriverSetup setup, bool checksValues, const Task& task, const RunOptions& options,
                    const Waiting& waiting)
{
    setup.environment["OCLGRIND_UNINITIALIZED"] = checksValues ? "1" : "0";
    Outcome outcome = Runner(setup).run(task, options, waiting);
    if (!outcome.program)
        return {outcome};
    const auto reports = OclgrindReports::parse(outcome.driverErrors, task.pad.read(), [&](const Place& place) {
        return outcome.program->mirror->realPlace(place);
    });
    outcome.rawLog += std::exchange(outcome.driverErrors, {}).left(200'000);
    outcome.findings = reports.findings;
    if (reports.isCutOff && reports.findings.empty())
        return {outcome, "it made too many false reports about images; try a smaller launch"};
    if (reports.isCutOff)
        outcome.diagnostics.push_back(
            {Diagnostic::Severity::Warning,
             {},
             phrase("only the first %1 reports were read; mend these, and sanitize again", mostReports)});
    return {outcome, reports.failure.isEmpty() && outcome.status == Status::Crashed ? outcome.message.section(';', 0, 0)
                                                                                    : reports.failure};
}

/// Its failure is a sentence on what has not been checked.
Simulation simulateAll(const DriverSetup& setup, const Task& task, const RunOptions& options, const Waiting& waiting)
{
    Simulation everything = simulate(setup, true, task, options, waiting);
    if (everything.failure.isEmpty())
        return everything;
    // Its check of uninitialised values is what fails most often, and the others may still find something.
    Simulation rest = simulate(setup, false, task, options, waiting);
    if (!rest.failure.isEmpty())
        return {rest.outcome, "Oclgrind itself failed, so the pad is not fully checked: " + rest.failure};
    return {rest.outcome, phrase("Oclgrind %1could not check for uninitialised values: %2",
                                 rest.outcome.findings.empty() && rest.outcome.result
                                     ? "found no bad access, race or divergence, but it "
                                     : "",
                                 everything.failure)};
}

} // namespace

Outcome sanitize(Runner& runner, Task task, RunOptions options, bool isQuick, const Waiting& waiting)
{
    const DriverSetup setup = simulatorSetup(runner, task, isQuick, waiting);
    task.device.clear();
    task.pad.overrides.defines.insert(OclgrindReports::imageMacros());
    options.isSanitizing = true;
    options.runsChecks = !isQuick;
    auto [outcome, gap] = simulateAll(setup, task, options, waiting);
    if (outcome.status == Status::TimedOut)
        outcome.message += ". Oclgrind is about a thousand times slower than a device; --quick runs only the first and "
                           "the last work-group";
    if (outcome.status == Status::BuildFailed)
        outcome.message.prepend("under Oclgrind, which has OpenCL C 1.2 and no vendor's extensions: ");

    if (!outcome.findings.empty()) {
        for (const QString& warning : {gap, outcome.result ? QString() : outcome.message}) {
            if (!warning.isEmpty())
                outcome.diagnostics.push_back({Diagnostic::Severity::Warning, {}, warning});
        }
        outcome.status = Status::Findings;
        outcome.message = outcome.findings.front().message;
        outcome.place = outcome.findings.front().place;
    } else if (!gap.isEmpty() && outcome.status != Status::Stopped) {
        outcome.result.reset();
        outcome.status = Status::RunFailed;
        outcome.message = gap;
        outcome.place = {};
    } else if (outcome.status == Status::Ok) {
        outcome.message = phrase("Oclgrind found no bad access, race, divergent barrier or uninitialised value%1",
                                 isQuick ? " in the first and the last work-group" : "");
    }
    return outcome;
}

} // namespace kp
