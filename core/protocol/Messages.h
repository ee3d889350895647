#pragma once

#include "core/pad/Overrides.h"
#include "core/pad/Scope.h"
#include "core/protocol/Devices.h"
#include "core/protocol/RunResult.h"
#include "core/protocol/Status.h"

#include <variant>

namespace kp {

// What crosses between the client and its helper processes. Each request gets one reply, which any number of
// Activity messages may precede.

struct ProbeRequest {
    QString library;
    bool wantsImageFormats = false; ///< these need a context, which takes 150 ms on NVIDIA
};

struct ProbeReply {
    QString libraryPath; ///< resolved, to tell two names of one driver
    std::vector<PlatformDescription> platforms;
};

/// All that the driver compiles. Headers are in the helpers' working directory, and the source holds their hash.
struct ProgramText {
    QByteArray source;
    QString options;
    QByteArray binary;

    bool operator==(const ProgramText&) const = default;
};

struct BuildRequest {
    DeviceIndex device;
    ProgramText program;
    bool wantsBinary = false;
};

struct BuildReply {
    bool isBuilt = false;
    QString log;
    std::vector<KernelSignature> kernels;
    QByteArray binary;
    std::int64_t durationNs = 0;
    bool wasCached = false;
};

struct RunOptions {
    /// Of the first frame. After frame 0, `keep` buffers go on from the engine's last run.
    Animation animation;
    int frames = 1;
    /// The buffers and images to read back; all if this is left out.
    std::optional<QStringList> wanted;
    /// Also give initial and expected contents, which only the window shows.
    bool wantsReferenceData = false;
    bool runsChecks = true;
};

struct RunRequest {
    DeviceIndex device;
    ProgramText program;
    PadSource pad;
    std::optional<EmbeddedText> script;
    TypeTable types;
    RunOptions options;
    std::vector<QByteArray> knownInitials; ///< keys of those that the client still has
};

struct MeasureRequest {
    DeviceIndex device;
};

/// To the analyzer.
struct TypesRequest {
    ProgramText program;
    DeviceDescription device;
    QStringList names;
};

struct TypesReply {
    TypeTable types;
    QMap<QString, QString> problems; ///< why a name has no type
};

/// "running launch 'blur'": what to blame if the process dies now.
struct Activity {
    QString text;
};

using Request = std::variant<ProbeRequest, BuildRequest, RunRequest, MeasureRequest, TypesRequest>;
using Reply = std::variant<Failure, Activity, ProbeReply, BuildReply, RunResult, Peaks, TypesReply>;

} // namespace kp
