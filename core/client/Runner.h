#pragma once

#include "core/client/InitialContents.h"
#include "core/client/ProgramBuilder.h"
#include "core/client/checks/InstrumentedBuilder.h"

namespace kp {

class SshTransport;

/// Builds and runs pads in engine processes, here or on far machines, to which it connects when a task needs them.
/// Calls block until they are done or stopped; use it from one thread.
class Runner {
public:
    explicit Runner(DriverSetup setup = {});
    ~Runner();

    // These throw Failure. The drivers are probed on first use. An empty `machine` is this one.
    const DeviceList& devices(const QString& machine = {}, const JobControl& control = {});
    const DeviceList& probeAgain(const QString& machine, bool wantsImageFormats, const JobControl& control = {});
    Device deviceFor(const Task& task, const JobControl& control = {});
    Peaks measure(const Device& device, const JobControl& control = {});

    Outcome build(const Task& task, const JobControl& control = {}, bool wantsBinary = false);
    /// The text that a build would give the driver. Throws InputError and Failure.
    AssembledProgram assemble(const Task& task, const JobControl& control);
    /// Always that of this machine. Throws Failure.
    Answer askAnalyzer(const Request& request, const JobControl& control);
    Outcome run(const Task& task, const RunOptions& options = {}, const JobControl& control = {});
    /// The result with those contents too, which a run with Sending::keepsTheRest has left on a far machine. Throws
    /// Failure, as it does when a later such run has taken its place.
    std::shared_ptr<const RunResult> fetch(const std::shared_ptr<const RunResult>& result, const QStringList& names,
                                           const JobControl& control = {});

    /// Starts the device's engine if need be, and has it do its first build, which takes several times as long as
    /// later ones. It does nothing for an engine that is warm.
    void warmUp(const QString& device, const JobControl& control);
    /// Those on this machine. That takes a driver's process some time, in which a caller can write its results.
    void endHelpers() { m_local.endHelpers(); }

private:
    SshTransport& farTransport(const QString& machine);
    Transport& transportTo(const QString& machine);
    Target targetFor(const Task& task, const JobControl& control, Outcome& outcome);
    ProgramBuilder::Built buildFor(const Task& task, const Pad& pad, const Target& target,
                                   ProgramBuilder::Purpose purpose, const Animation& animation,
                                   const JobControl& control, Outcome& outcome);

    EnginePool m_local;
    std::map<QString, std::unique_ptr<SshTransport>> m_far;
    std::map<QString, DeviceList> m_devices; // by machine
    ProgramBuilder m_builder{m_local};
    InstrumentedBuilder m_instrumenter{m_local};
    InitialContents m_initials;
};

} // namespace kp
