#pragma once

#include "bindings.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace kernelpad {

/// The families of OpenCL constants. Their values overlap, so a name needs the family.
enum class Enumeration {
    Error,
    AddressingMode,
    AddressQualifier,
    AccessQualifier,
    BinaryType,
    BuildStatus,
    CacheType,
    ChannelOrder,
    ChannelType,
    CommandType,
    ExecutionStatus,
    ExternalMemoryHandle,
    FilterMode,
    LocalMemoryType,
    MemoryObjectType,
    PartitionProperty,
    SemaphoreHandle,
    SemaphoreType,
    // Bit fields.
    AffinityDomain,
    AtomicCapabilities,
    CommandBufferCapabilities,
    DeviceEnqueueCapabilities,
    DeviceType,
    DotProductCapabilities,
    ExecutionCapabilities,
    FloatAtomicCapabilities,
    FloatConfig,
    IntelFeatures,
    MapFlags,
    MemoryFlags,
    MigrationFlags,
    MutableDispatchFields,
    QueueProperties,
    SchedulingControlsArm,
    SvmCapabilities,
    TerminateCapabilities,
    TerminationArm,
    TypeQualifier,
    UnifiedMemoryIntel,
};

/// "CL_RGBA", or "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR" for a bit field. What has no name is given as a number.
std::string name(Enumeration family, cl_long value);

/// The constant with exactly this name.
std::optional<cl_long> valueNamed(Enumeration family, std::string_view name);

/// "CL_INVALID_KERNEL_ARGS" for -52.
std::string errorName(cl_int code);

/// What the code usually means, the call that failed and the code's name, in one sentence.
std::string describe(const cl::Error& error);

} // namespace kernelpad
