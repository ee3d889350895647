#pragma once

#include "core/client/Snapshot.h"
#include "core/data/Array.h"
#include "core/pad/Pad.h"

namespace kp {

// A launch of another program, as the capture layer or the Intercept Layer has recorded it.

/// A source that was compiled.
struct RecordedUnit {
    QString sourcePath;
    QByteArray source;
    QString options;
    QString workingFolder;
    /// Where the headers lie that the program gave as texts; they are found before all others.
    QString givenFolder;
    FileTexts headers;
    QString headerProblem; ///< why they could not be read
};

struct RecordedProgram {
    std::vector<RecordedUnit> units; ///< several if it was linked; none if a source is not known
    QByteArray binary;               ///< or SPIR-V; for a program without units, or one whose units cannot be joined
    QString options;                 ///< of the binary
};

struct RecordedMemory {
    QString imageKind; ///< empty for a buffer
    QString imageFormat;
    Extent extent;             ///< of an image
    std::uint64_t storage = 0; ///< equal for a buffer and its sub-buffers
    std::uint64_t offsetBytes = 0;
    QByteArrayView before;
    QByteArrayView after; ///< null if the launch was not seen to end
};

/// All that the argument may be. The kernel's signature decides.
struct RecordedArgument {
    QByteArray value;
    std::uint64_t sizeWithoutValue = 0; ///< of local memory or a null pointer
    int memory = -1;
    std::optional<SamplerSpec> sampler;
};

struct RecordedLaunch {
    std::uint64_t number = 0;
    QString kernel;
    QString origin; ///< "ffmpeg"
    QString device;
    Extent global;
    Extent local; ///< a count of 0 if the driver chose
    Extent offset;
    std::vector<RecordedArgument> arguments;
    std::vector<RecordedMemory> memories;
    RecordedProgram program;
    std::vector<std::shared_ptr<QFile>> mapped;

    /// The file's bytes, for as long as this lives. Throws InputError.
    QByteArrayView map(const QString& path);
};

/// Sets its kind and format from OpenCL's constants. Throws InputError for one that a pad has no word for.
void describeImage(RecordedMemory& image, std::uint32_t objectType, std::uint32_t channelOrder,
                   std::uint32_t channelType);
SamplerSpec samplerWith(bool isNormalized, std::uint32_t addressing, std::uint32_t filter);

} // namespace kp
