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

/// What to record in a run of a program that the analyzer has instrumented.
struct Recording {
    /// The argument that the analyzer adds to the kernels, after their own.
    static constexpr const char* argument = "kernelpad_recording";

    QString name; ///< the watched expression
    TypePtr type;
    int pass = 1; ///< which of a work-item's evaluations, from 1; 0 for its last
    int run = 1;  ///< which of the launches that could get there, from 1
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
    /// More than 0 repeats the run for its times alone: with no guard zones, checks or results, and the inputs
    /// restored.
    int samples = 0;
    /// For Oclgrind: each launch is waited for, after lines on standard error that tell where the buffers lie.
    bool isSanitizing = false;
    /// The buffer or image that starts with the lowest bit of each number flipped.
    QString flipped;
    std::optional<Recording> recording;
    /// Lists all that a host program would do, from new memory without guard zones.
    bool wantsTranscript = false;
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

/// To the analyzer, about a place as the compiler names it: in "input.cl" or a mirrored header, with a column in bytes.
struct CodeRequest {
    enum class Topic { Problems, Completions, Explanation, Signature, Definition, Instrumentation };

    Topic topic = Topic::Problems;
    ProgramText program;
    DeviceDescription device;
    Place place;
    int lengthBytes = 0; ///< of the selection to instrument
    QString name;        ///< of the function that is meant, where the place does not say
};

struct Completion {
    QString text;
    QString detail; ///< its type or signature
};

struct CodeReply {
    /// The problems as a build log, the explanation, or a signature on each line.
    QString text;
    std::vector<Completion> completions;
    Place definition;
    ProgramText instrumented;
    std::optional<Recording> recording;
};

/// "running launch 'blur'": what to blame if the process dies now.
struct Activity {
    /// No kernel has run by then, so none is to blame.
    static constexpr const char* preparingData = "preparing the data";

    QString text;
};

using Request = std::variant<ProbeRequest, BuildRequest, RunRequest, MeasureRequest, TypesRequest, CodeRequest>;
using Reply = std::variant<Failure, Activity, ProbeReply, BuildReply, RunResult, Peaks, TypesReply, CodeReply>;

} // namespace kp
