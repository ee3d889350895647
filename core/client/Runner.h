#pragma once

#include "core/client/InitialContents.h"
#include "core/client/Outcome.h"
#include "core/client/ProgramAssembly.h"
#include "core/client/TypeResolver.h"

namespace kp {

/// A pad, and where to run it.
struct Task {
    PadSource pad;
    UnsavedFiles unsaved;
    QString device;            ///< as for --device
    double timeoutSeconds = 0; ///< for the run without the build; 0 for none
};

/// A selected expression, and which of its values to record.
struct Watch {
    Place place;
    int lengthBytes = 0;
    int pass = 1; ///< as for a Recording
    int run = 1;
};

/// Builds and runs pads in engine processes. Calls block until they are done or stopped; use it from one thread.
class Runner {
public:
    explicit Runner(DriverSetup setup = {}) : m_engines(std::move(setup)) {}

    /// Probes the drivers on first use. Throws Failure if it is stopped.
    const DeviceList& devices(const Waiting& waiting = {});
    const DeviceList& probeAgain(bool wantsImageFormats, const Waiting& waiting = {});

    Outcome build(const Task& task, const Waiting& waiting = {}, bool wantsBinary = false);
    Outcome run(const Task& task, const RunOptions& options = {}, const Waiting& waiting = {});
    /// Runs an instrumented copy of the program. Its result has the watched values after the pad's own memories.
    Outcome watch(const Task& task, const Watch& watch, const Waiting& waiting = {});
    /// Throws Failure.
    Peaks measure(const Device& device, const Waiting& waiting = {});

    /// Starts the device's engine if need be, and has it do its first build, which takes several times as long as
    /// later ones. It does nothing for an engine that is warm.
    void warmUp(const QString& device, const Waiting& waiting);

private:
    struct Build {
        Pad pad;
        Device device;
        ProgramText text;
        std::optional<EmbeddedText> script;
    };

    Build prepare(const Task& task, const Animation& animation, bool forRun, bool wantsBinary, const Waiting& waiting,
                  Outcome& outcome);
    Outcome execute(const Task& task, RunOptions options, const Watch* watch, const Waiting& waiting);
    Recording instrument(Build& build, const ProgramInfo& program, const Watch& watch, const Waiting& waiting);
    ProgramInfo compile(const AssembledProgram& program, const Device& device, bool wantsBinary, const Waiting& waiting,
                        Outcome& outcome);
    void resolveTypes(const Build& build, bool forRun, ProgramInfo& program, const Waiting& waiting, Outcome& outcome);

    EnginePool m_engines;
    TypeResolver m_types{m_engines};
    std::optional<DeviceList> m_devices;
    QString m_warmLibrary;
    InitialContents m_initials;
};

} // namespace kp
