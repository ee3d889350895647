#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace kp::capture {

// The other files in the folder that Kernelpad shares with the layer.

/// Patterns for the names of the kernels to save, one on each line. Without any, all match.
constexpr const char* patternsFile = "kernels";

/// Has the files below, as far as they apply.
inline std::string programFolder(std::uint64_t program)
{
    return "program-" + std::to_string(program) + '/';
}
namespace programFiles {
constexpr const char* source = "source.cl";
constexpr const char* options = "options";
constexpr const char* workingFolder = "folder";
constexpr const char* intermediate = "il";
constexpr const char* binary = "binary-";           ///< and the handle of its device
constexpr const char* headerNames = "header-names"; ///< those given to clCompileProgram, one on each line
constexpr const char* header = "header-";           ///< and its index among them
constexpr const char* units = "units";              ///< the numbers of the linked programs, one on each line
constexpr const char* waiting = "waiting";          ///< the program waits until Kernelpad has removed it
} // namespace programFiles

/// Has a program's `source`, its headers, and its `options` unless the captured program's apply; and the files below.
inline std::string replacementFolder(std::uint64_t replacement)
{
    return "replacement-" + std::to_string(replacement) + '/';
}
namespace replacementFiles {
constexpr const char* kernel = "kernel";
constexpr const char* log = "log"; ///< from the layer, if the build has failed
} // namespace replacementFiles

/// Starts with a SavedLaunch, its SavedArguments and its SavedMemories, which point to the rest.
inline std::string launchFile(std::uint64_t number)
{
    return "launch-" + std::to_string(number);
}

struct FileSpan {
    std::uint64_t start = 0;
    std::uint64_t sizeBytes = 0;
};

struct SavedLaunch {
    // The device sets these to 1 once it has delivered the contents, so they hold even if the process has died.
    std::uint32_t hasInputs = 0;
    std::uint32_t hasOutputs = 0;

    std::uint64_t program = 0;
    std::uint64_t device = 0;
    FileSpan kernelName;
    FileSpan deviceName;
    std::uint32_t dimensions = 0;
    std::array<std::uint64_t, 3> global{};
    std::array<std::uint64_t, 3> local{}; ///< zeros if the driver chose
    std::array<std::uint64_t, 3> offset{};
    std::uint32_t argumentCount = 0;
    std::uint32_t memoryCount = 0;
};

/// The layer cannot tell a handle from a number with the same bytes, so it gives both readings.
struct SavedArgument {
    FileSpan value;
    std::uint64_t sizeWithoutValue = 0; ///< for local memory or a null pointer
    std::int32_t memory = -1;
    // Of a sampler.
    std::uint32_t isNormalized = 0;
    std::uint32_t addressing = 0;
    std::uint32_t filter = 0; ///< 0 if it is none
};

struct SavedMemory {
    std::uint32_t objectType = 0;
    std::uint32_t channelOrder = 0;
    std::uint32_t channelType = 0;
    std::array<std::uint64_t, 3> region{}; ///< of an image
    std::uint64_t storage = 0;             ///< equal for a buffer and its sub-buffers
    std::uint64_t offsetBytes = 0;         ///< in that storage
    FileSpan before;
    FileSpan after;
};

} // namespace kp::capture
