#pragma once

#include "core/engine/Allocation.h"
#include "core/engine/ProgramCache.h"

namespace kp {

/// What the engine keeps of a device between requests. The context stays alive: PoCL's next build takes four times
/// as long once its last one is released.
struct DeviceState {
    explicit DeviceState(const cl::Device& chosen);

    cl::Device device;
    DeviceDescription description;
    cl::Context context;
    cl::CommandQueue queue;
    ProgramCache programs;
    ContentsCache contents;
    bool hasRun = false;
    std::map<QString, std::unique_ptr<Allocation>> allocations; ///< by the name of the buffer or image

    std::uint64_t limit(const char* property) const { return description.properties.number(property); }
};

} // namespace kp
