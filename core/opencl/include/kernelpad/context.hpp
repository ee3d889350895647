#pragma once

#include "bindings.hpp"

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace kernelpad {

struct ContextOptions {
    /// Names and values, without the closing zero. The platform is added from the devices.
    std::vector<std::pair<cl_context_properties, cl_context_properties>> properties;
    /// Called by the driver, on any thread. It is kept until the process ends, as OpenCL 1.2 never says when the
    /// driver has finished with it.
    std::function<void(std::string_view message)> onError;
};

/// A context on one or more devices of one platform.
cl::Context makeContext(const std::vector<cl::Device>& devices, ContextOptions options = {});

} // namespace kernelpad
