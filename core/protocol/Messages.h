#pragma once

#include "core/pad/Overrides.h"
#include "core/pad/guess/LaunchGuess.h"
#include "core/protocol/Devices.h"
#include "core/protocol/Program.h"
#include "core/protocol/RunOptions.h"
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

struct BuildRequest {
    DeviceIndex device;
    Program program;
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

/// Has the engine do its first build, which takes several times as long as later ones. Gets a BuildReply.
struct WarmUpRequest {
    DeviceIndex device;
};

/// A data file that the pad names. Its bytes go beside the request, as a Blob.
struct DataFile {
    QString path;
    QString problem; ///< why it cannot be read; then it has no blob
    QByteArray key;
    std::uint64_t sizeBytes = 0;
    QByteArray stamp;
};

/// With the blobs of its data files, it is all that a run depends on.
struct RunRequest {
    DeviceIndex device;
    Program program;
    PadSource pad;
    std::optional<EmbeddedText> script;
    TypeTable types;
    RunOptions options;
    std::vector<DataFile> dataFiles;
    std::vector<QByteArray> knownInitials; ///< keys of those that the client still has
};

struct MeasureRequest {
    DeviceIndex device;
};

/// To the analyzer.
struct TypesRequest {
    Program program;
    DeviceDescription device;
    QStringList names;
};

struct TypesReply {
    TypeTable types;
    QMap<QString, QString> problems; ///< why a name has no type
};

/// To the analyzer, about a place as the compiler names it: in "input.cl" or a mirrored header, with a column in bytes.
struct CodeRequest {
    enum class Topic { Problems, Completions, Explanation, Signature, Definition, Includes, Renaming };

    Topic topic = Topic::Problems;
    Program program;
    DeviceDescription device;
    Place place;
    QString name; ///< of the function that is meant, where the place does not say; or the new one for a renaming
};

struct Completion {
    QString text;
    QString detail; ///< its type or signature
};

/// An #include or a __has_include that the preprocessor has reached.
struct Inclusion {
    Place place;
    QString name; ///< after macros are expanded
    bool isTest = false;
};

/// What must change to give a symbol another name.
struct Renaming {
    QString oldName;
    std::vector<Place> places;
    std::vector<Place> unsure; ///< the same word in a macro or behind a false #if, where it may mean anything
    QString kernel;            ///< the function that the symbol is, or is an argument of
    bool isArgument = false;
    QString refusal; ///< empty if it can be done
};

struct CodeReply {
    /// The problems as a build log, the explanation, or a signature on each line.
    QString text;
    std::vector<Completion> completions;
    Place definition;
    std::vector<Inclusion> inclusions;
    Renaming renaming;
};

/// To the analyzer: for what a program lacks, if it does not build as it is.
struct GapsRequest {
    Program program;
    DeviceDescription device;
};

struct Gap {
    enum class Kind : std::uint8_t {
        Name,   ///< it is used and not declared
        Type,   ///< the same, where only a type can stand
        Call,   ///< the same, of a function or a macro with arguments
        Header, ///< it is not found
        Switch, ///< a macro that the preprocessor tests, and that is not defined
    };

    Kind kind = Kind::Name;
    QString name;
    QStringList values;       ///< those that a switch is compared with
    int arguments = 0;        ///< of a call
    bool isArraySize = false; ///< it stands between the brackets of a declaration
    bool mayBeTypo = false;   ///< a name that is declared is much like it
};

struct GapsReply {
    int errors = 0;
    std::vector<Gap> gaps; ///< in the order of the source
    QStringList kernels;
};

/// To the analyzer, for a LaunchGuess.
struct GuessRequest {
    Program program;
    DeviceDescription device;
    KernelSignature kernel;
    TypeTable types;
    QStringList macroParams; ///< macros that take their values from the pad's params of the same names
    GuessChoices choices;
};

/// To the analyzer: for a copy of the program that does what the mode needs. Its places are as for a CodeRequest.
struct InstrumentRequest {
    Program program;
    DeviceDescription device;
    /// Where the driver's macros differ from Clang's: "=" and the value, or nothing for one that it lacks.
    QMap<QString, QString> driverMacros;
    QStringList kernels; ///< those to check
    RunMode mode;        ///< watched, checked, traced or profiled
};

/// The arguments that it adds to a kernel come after the kernel's own, and their names start with this.
inline constexpr const char* addedArgumentPrefix = "kernelpad_";

struct InstrumentReply {
    QByteArray source; ///< empty after a parse error
    /// Lines that stop the driver's compiler where a macro that the program tests is another than it was for Clang.
    /// Its log then has "kernelpad_macro NAME=VALUE;" or "kernelpad_macro NAME;".
    QByteArray macroGuards;
    QString parseError; ///< as a line of a build log
    CheckTable table;
    TraceTable traceTable;
    ProfileTable profileTable;
    std::vector<WatchedExpression> watched;
};

/// "running launch 'blur'": what to blame if the process dies now.
struct Activity {
    enum class Stage : std::uint8_t { Other, PreparingData };

    QString text;
    Stage stage = Stage::Other;
    FaultReport faults; ///< what a checked run has found so far
    Trace trace;        ///< of a recording that is under way
};

using Request = std::variant<ProbeRequest, BuildRequest, WarmUpRequest, RunRequest, MeasureRequest, TypesRequest,
                             CodeRequest, GapsRequest, GuessRequest, InstrumentRequest>;
using Reply = std::variant<Failure, Activity, ProbeReply, BuildReply, RunResult, Peaks, TypesReply, CodeReply,
                           GapsReply, LaunchGuess, InstrumentReply>;

/// A helper's reply, with what else is known of how the request went.
struct Answer {
    Reply reply;
    QString printed;
    QString errors;       ///< what it wrote to standard error
    bool hasDied = false; ///< by itself, during this request
    Activity lastActivity;

    /// Throws the Failure, if that is what the reply is.
    template <class Wanted>
    Wanted take()
    {
        if (auto* wanted = std::get_if<Wanted>(&reply))
            return std::move(*wanted);
        throw std::holds_alternative<Failure>(reply) ? std::get<Failure>(reply) : damagedMessage();
    }
};

} // namespace kp
