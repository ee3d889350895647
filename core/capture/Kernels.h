#pragma once

#include "core/capture/Programs.h"

namespace kp::capture {

struct KernelArgument {
    enum class Kind { Unset, Value, SizeOnly, SharedPointer };

    Kind kind = Kind::Unset;
    std::string bytes;
    std::size_t sizeBytes = 0;
};

/// OpenCL lets only one thread at a time set a kernel's arguments, so they need no lock.
struct KernelState {
    std::string name;
    std::uint32_t index = 0; ///< on the board
    bool matchesPatterns = false;
    cl_program program = nullptr; ///< the one that the captured program made it from
    std::shared_ptr<const Build> build;
    std::vector<KernelArgument> arguments; ///< if launches may be saved
    bool hasHiddenPointers = false;
};

/// Also for a kernel that the layer has not seen being made. Null for what is no kernel.
std::shared_ptr<const KernelState> stateOf(cl_kernel kernel);

} // namespace kp::capture
