#pragma once

namespace kp {

struct DeviceDescription;

/// What a driver does wrong, or differently from the others. DriverQuirks.cpp says which drivers and versions have
/// each.
enum class Quirk {
    /// It reports groups of 256 or 32 for every kernel, and runs larger ones as far as its registers go.
    UnderstatesGroupSize,
    /// Its compiler defines __NV_CL_C_VERSION, by which kernels choose code for it.
    DefinesNvidiaMacro,
    /// It reports twice the local memory that a kernel declares.
    DoublesLocalMemory,
    /// It reports none of the local memory that a kernel declares.
    HidesLocalMemory,
    /// It gives no types for a kernel's arguments, so a pad cannot be bound.
    HidesArgumentTypes,
    /// It knows images and samplers by the name of their type, and crashes on or misreads a typedef of one.
    KnowsImagesByTypeName,
    /// Its cache goes by the preprocessed text, and hands back the log of an earlier one, with that text's lines.
    CachesOldWarnings,
    /// Its printf buffer holds the finished text. The others hold a record for each call.
    BuffersPrintfAsText,
    /// It drops accesses outside a sub-buffer, so guard zones see nothing unless it is built for large buffers.
    ClipsToSubBuffer,
    /// The system resets the GPU when a kernel runs for some seconds.
    ResetsOnLongKernels,
    /// With -g, its binary has the lines of the source, and its code stays the same.
    KeepsLinesInBinary,
};

bool hasQuirk(const DeviceDescription& device, Quirk quirk);

} // namespace kp
