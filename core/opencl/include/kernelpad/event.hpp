#pragma once

#include "bindings.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace kernelpad {

using WaitList = std::vector<cl::Event>;

struct ProfilingTimes {
    cl_ulong queuedNs = 0;
    cl_ulong submitNs = 0;
    cl_ulong startNs = 0;
    cl_ulong endNs = 0;

    cl_ulong durationNs() const { return endNs - startNs; }
};

/// The times of a finished command. Nothing if the queue does not profile or the driver's timer is fake.
std::optional<ProfilingTimes> profilingTimes(const cl::Event& event);

/// CL_QUEUED, CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, or a negative error code.
cl_int status(const cl::Event& event);

/// Calls the function once, on any thread, when the command has completed or failed. It must not throw or block.
void onComplete(cl::Event event, std::function<void(cl_int status)> function);

} // namespace kernelpad
