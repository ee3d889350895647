#pragma once

#include "core/capture/Layer.h"

#include <algorithm>
#include <map>
#include <optional>

namespace kp::capture {

struct Replacement;

/// What one build was made of. It does not change once it is shared: another build of the program gets another.
struct Build {
    std::uint64_t number = 0;
    std::optional<std::string> source;
    std::string intermediate;
    std::map<cl_device_id, std::string> binaries;
    std::string options;
    std::string workingFolder;
    std::vector<std::pair<std::string, std::string>> headers; ///< names and texts
    std::vector<std::shared_ptr<const Build>> units;          ///< if it was linked; null for an unknown one
    bool isSpecialized = false;
    /// If it was only for some devices: those, and the build before it, which others may still have.
    std::vector<cl_device_id> devices;
    std::shared_ptr<const Build> earlier;

    const Build& forDevice(cl_device_id device) const
    {
        return earlier && std::ranges::count(devices, device) == 0 ? earlier->forDevice(device) : *this;
    }
};

/// Its members are guarded by `stateMutex`.
struct ProgramState {
    std::shared_ptr<const Build> build;
    /// Unknown until the first kernel is made, and then null if there is none.
    std::optional<std::shared_ptr<const Replacement>> replacement;
};
using Programs = Registry<ProgramState>;

/// Null for a program that the layer has not seen being made.
std::shared_ptr<const Build> buildOf(cl_program program);

/// Gives it a number and the working folder. If it includes files, it is stored, and this waits until Kernelpad has
/// read them: programs delete their headers after the build.
std::shared_ptr<const Build> announce(Build build);

/// Writes its files, unless they are there, and a linked program's binary for that device. Gives 0 or an errno.
int store(const Build& build, cl_program program, cl_device_id device);

} // namespace kp::capture
