#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace kp::capture {

// Kernelpad and the layer in each captured process share a temporary folder, which this variable names. Its file
// "board" holds a Board, which all of them map. Kernelpad holds a lock on that file for as long as it listens.
constexpr const char* folderVariable = "KERNELPAD_CAPTURE_FOLDER";
constexpr const char* boardFile = "board";

enum class Command : std::uint8_t { Kernel, Write, Fill, Copy, Read, Map, Unmap };

/// Why the layer could not save a launch.
enum class Obstacle : std::uint8_t {
    None,
    SharedVirtualMemory,
    Pipe,
    SpecializationConstants,
    UnknownProgram,
    UnsetArgument,
    ImageOverBuffer,
    MayBeRefused,
    SizeLimit, ///< with the bytes that it needs
    Disk,      ///< with errno
    Driver,    ///< with OpenCL's code
};

enum class Replacing : std::uint8_t { Done, BuildFailed, KernelMissing, OtherArguments, TakenByOther };

struct Record {
    enum class Kind : std::uint8_t {
        Launched, ///< before the driver has it, which may be the end of the process. Values: global and local size
        Refused,  ///< by the driver, so it does not count
        Finished, ///< a launch or a transfer. Values: its four times, then a transfer's bytes
        Saving,   ///< its file is described, and the device will fill it
        NotSaved, ///< values: an Obstacle and its detail
        Building, ///< `number` is a program, which waits until its headers have been read
        Replaced, ///< `number` is a replacement. Values: a Replacing, and a hash of the program's options
    };

    Kind kind = Kind::Launched;
    Command command = Command::Kernel;
    std::uint8_t dimensions = 0;
    bool hasTimes = false;
    std::uint32_t kernel = 0; ///< an index into Board::kernels
    std::uint64_t number = 0;
    std::array<std::uint64_t, 6> values{};
};

/// All zeros at first. It has no lock, since any process may die at any point.
struct Board {
    static constexpr std::uint32_t mostKernels = 8192; ///< the entry after those stands for all further ones
    static constexpr std::uint64_t ringSize = 65536;

    struct Kernel {
        std::atomic<std::uint64_t> hash;
        std::atomic<bool> hasBeenChosen;
        std::atomic<bool> isWantedNext;
        std::array<char, 246> name;
    };
    struct Range {
        std::uint64_t first;
        std::uint64_t last;
    };
    struct Cell {
        std::atomic<std::uint64_t> sequence; ///< its position in the stream plus 1, once the record is whole
        Record record;
    };

    // What Kernelpad asks for, before the program starts.
    bool maySave;
    bool savesByRule; ///< the first launch of each kernel, or those in `ranges`; of the kernels in the file "kernels"
    bool refusesBinaries;
    std::uint32_t rangeCount;
    std::array<Range, 1024> ranges;
    std::uint32_t replacementCount;

    std::atomic<std::int64_t> bytesLeft;
    std::atomic<std::uint64_t> processes; ///< that have loaded the layer
    std::atomic<std::uint64_t> programs;
    std::atomic<std::uint64_t> lostRecords;
    alignas(64) std::atomic<std::uint64_t> launches;
    std::atomic<std::uint64_t> written;
    alignas(64) std::atomic<std::uint64_t> read;
    std::array<Kernel, mostKernels + 1> kernels;
    std::array<Cell, ringSize> ring;
};

} // namespace kp::capture
