#include <kernelpad/names.hpp>

#include "words.hpp"

#include <map>

namespace kernelpad {
namespace {

struct Constant {
    cl_long value;
    std::string_view name;
};

const std::vector<Constant>& constants(Enumeration family)
{
    // Numbers stand where the oldest supported headers lack the name, or later ones have moved it.
#define NAMED(constant)                                                                                                \
    Constant                                                                                                           \
    {                                                                                                                  \
        constant, #constant                                                                                            \
    }
    static const std::map<Enumeration, std::vector<Constant>> families{
        {Enumeration::Error,
         {NAMED(CL_SUCCESS),
          NAMED(CL_DEVICE_NOT_FOUND),
          NAMED(CL_DEVICE_NOT_AVAILABLE),
          NAMED(CL_COMPILER_NOT_AVAILABLE),
          NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
          NAMED(CL_OUT_OF_RESOURCES),
          NAMED(CL_OUT_OF_HOST_MEMORY),
          NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
          NAMED(CL_MEM_COPY_OVERLAP),
          NAMED(CL_IMAGE_FORMAT_MISMATCH),
          NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
          NAMED(CL_BUILD_PROGRAM_FAILURE),
          NAMED(CL_MAP_FAILURE),
          NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
          NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
          NAMED(CL_COMPILE_PROGRAM_FAILURE),
          NAMED(CL_LINKER_NOT_AVAILABLE),
          NAMED(CL_LINK_PROGRAM_FAILURE),
          NAMED(CL_DEVICE_PARTITION_FAILED),
          NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
          NAMED(CL_INVALID_VALUE),
          NAMED(CL_INVALID_DEVICE_TYPE),
          NAMED(CL_INVALID_PLATFORM),
          NAMED(CL_INVALID_DEVICE),
          NAMED(CL_INVALID_CONTEXT),
          NAMED(CL_INVALID_QUEUE_PROPERTIES),
          NAMED(CL_INVALID_COMMAND_QUEUE),
          NAMED(CL_INVALID_HOST_PTR),
          NAMED(CL_INVALID_MEM_OBJECT),
          NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
          NAMED(CL_INVALID_IMAGE_SIZE),
          NAMED(CL_INVALID_SAMPLER),
          NAMED(CL_INVALID_BINARY),
          NAMED(CL_INVALID_BUILD_OPTIONS),
          NAMED(CL_INVALID_PROGRAM),
          NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
          NAMED(CL_INVALID_KERNEL_NAME),
          NAMED(CL_INVALID_KERNEL_DEFINITION),
          NAMED(CL_INVALID_KERNEL),
          NAMED(CL_INVALID_ARG_INDEX),
          NAMED(CL_INVALID_ARG_VALUE),
          NAMED(CL_INVALID_ARG_SIZE),
          NAMED(CL_INVALID_KERNEL_ARGS),
          NAMED(CL_INVALID_WORK_DIMENSION),
          NAMED(CL_INVALID_WORK_GROUP_SIZE),
          NAMED(CL_INVALID_WORK_ITEM_SIZE),
          NAMED(CL_INVALID_GLOBAL_OFFSET),
          NAMED(CL_INVALID_EVENT_WAIT_LIST),
          NAMED(CL_INVALID_EVENT),
          NAMED(CL_INVALID_OPERATION),
          NAMED(CL_INVALID_GL_OBJECT),
          NAMED(CL_INVALID_BUFFER_SIZE),
          NAMED(CL_INVALID_MIP_LEVEL),
          NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
          NAMED(CL_INVALID_PROPERTY),
          NAMED(CL_INVALID_IMAGE_DESCRIPTOR),
          NAMED(CL_INVALID_COMPILER_OPTIONS),
          NAMED(CL_INVALID_LINKER_OPTIONS),
          NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
          NAMED(CL_INVALID_PIPE_SIZE),
          NAMED(CL_INVALID_DEVICE_QUEUE),
          NAMED(CL_INVALID_SPEC_ID),
          NAMED(CL_MAX_SIZE_RESTRICTION_EXCEEDED),
          NAMED(CL_INVALID_COMMAND_BUFFER_KHR),
          NAMED(CL_INVALID_SYNC_POINT_WAIT_LIST_KHR),
          NAMED(CL_INCOMPATIBLE_COMMAND_QUEUE_KHR),
          NAMED(CL_INVALID_MUTABLE_COMMAND_KHR),
          NAMED(CL_PLATFORM_NOT_FOUND_KHR),
          NAMED(CL_CONTEXT_TERMINATED_KHR),
          NAMED(CL_DEVICE_PARTITION_FAILED_EXT),
          NAMED(CL_INVALID_PARTITION_COUNT_EXT),
          NAMED(CL_INVALID_PARTITION_NAME_EXT),
          NAMED(CL_INVALID_SEMAPHORE_KHR),
          NAMED(CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM),
          NAMED(CL_INVALID_ACCELERATOR_INTEL),
          NAMED(CL_INVALID_ACCELERATOR_TYPE_INTEL),
          NAMED(CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL),
          NAMED(CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL),
          NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR)}},
        {Enumeration::AddressingMode,
         {NAMED(CL_ADDRESS_NONE), NAMED(CL_ADDRESS_CLAMP_TO_EDGE), NAMED(CL_ADDRESS_CLAMP), NAMED(CL_ADDRESS_REPEAT),
          NAMED(CL_ADDRESS_MIRRORED_REPEAT)}},
        {Enumeration::AddressQualifier,
         {NAMED(CL_KERNEL_ARG_ADDRESS_GLOBAL), NAMED(CL_KERNEL_ARG_ADDRESS_LOCAL),
          NAMED(CL_KERNEL_ARG_ADDRESS_CONSTANT), NAMED(CL_KERNEL_ARG_ADDRESS_PRIVATE)}},
        {Enumeration::AccessQualifier,
         {NAMED(CL_KERNEL_ARG_ACCESS_READ_ONLY), NAMED(CL_KERNEL_ARG_ACCESS_WRITE_ONLY),
          NAMED(CL_KERNEL_ARG_ACCESS_READ_WRITE), NAMED(CL_KERNEL_ARG_ACCESS_NONE)}},
        {Enumeration::BinaryType,
         {NAMED(CL_PROGRAM_BINARY_TYPE_NONE), NAMED(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT),
          NAMED(CL_PROGRAM_BINARY_TYPE_LIBRARY), NAMED(CL_PROGRAM_BINARY_TYPE_EXECUTABLE),
          NAMED(CL_PROGRAM_BINARY_TYPE_INTERMEDIATE)}},
        {Enumeration::BuildStatus,
         {NAMED(CL_BUILD_SUCCESS), NAMED(CL_BUILD_NONE), NAMED(CL_BUILD_ERROR), NAMED(CL_BUILD_IN_PROGRESS)}},
        {Enumeration::CacheType, {NAMED(CL_NONE), NAMED(CL_READ_ONLY_CACHE), NAMED(CL_READ_WRITE_CACHE)}},
        {Enumeration::ChannelOrder,
         {NAMED(CL_R),     NAMED(CL_A),     NAMED(CL_RG),    NAMED(CL_RA),        NAMED(CL_RGB),
          NAMED(CL_RGBA),  NAMED(CL_BGRA),  NAMED(CL_ARGB),  NAMED(CL_INTENSITY), NAMED(CL_LUMINANCE),
          NAMED(CL_Rx),    NAMED(CL_RGx),   NAMED(CL_RGBx),  NAMED(CL_DEPTH),     NAMED(CL_sRGB),
          NAMED(CL_sRGBx), NAMED(CL_sRGBA), NAMED(CL_sBGRA), NAMED(CL_ABGR),      {0x10BE, "CL_DEPTH_STENCIL"}}},
        {Enumeration::ChannelType,
         {NAMED(CL_SNORM_INT8),
          NAMED(CL_SNORM_INT16),
          NAMED(CL_UNORM_INT8),
          NAMED(CL_UNORM_INT16),
          NAMED(CL_UNORM_SHORT_565),
          NAMED(CL_UNORM_SHORT_555),
          NAMED(CL_UNORM_INT_101010),
          NAMED(CL_SIGNED_INT8),
          NAMED(CL_SIGNED_INT16),
          NAMED(CL_SIGNED_INT32),
          NAMED(CL_UNSIGNED_INT8),
          NAMED(CL_UNSIGNED_INT16),
          NAMED(CL_UNSIGNED_INT32),
          NAMED(CL_HALF_FLOAT),
          NAMED(CL_FLOAT),
          NAMED(CL_UNORM_INT_101010_2),
          {0x10DF, "CL_UNORM_INT24"}}},
        {Enumeration::CommandType,
         {NAMED(CL_COMMAND_NDRANGE_KERNEL),
          NAMED(CL_COMMAND_TASK),
          NAMED(CL_COMMAND_NATIVE_KERNEL),
          NAMED(CL_COMMAND_READ_BUFFER),
          NAMED(CL_COMMAND_WRITE_BUFFER),
          NAMED(CL_COMMAND_COPY_BUFFER),
          NAMED(CL_COMMAND_READ_IMAGE),
          NAMED(CL_COMMAND_WRITE_IMAGE),
          NAMED(CL_COMMAND_COPY_IMAGE),
          NAMED(CL_COMMAND_COPY_IMAGE_TO_BUFFER),
          NAMED(CL_COMMAND_COPY_BUFFER_TO_IMAGE),
          NAMED(CL_COMMAND_MAP_BUFFER),
          NAMED(CL_COMMAND_MAP_IMAGE),
          NAMED(CL_COMMAND_UNMAP_MEM_OBJECT),
          NAMED(CL_COMMAND_MARKER),
          NAMED(CL_COMMAND_ACQUIRE_GL_OBJECTS),
          NAMED(CL_COMMAND_RELEASE_GL_OBJECTS),
          NAMED(CL_COMMAND_READ_BUFFER_RECT),
          NAMED(CL_COMMAND_WRITE_BUFFER_RECT),
          NAMED(CL_COMMAND_COPY_BUFFER_RECT),
          NAMED(CL_COMMAND_USER),
          NAMED(CL_COMMAND_BARRIER),
          NAMED(CL_COMMAND_MIGRATE_MEM_OBJECTS),
          NAMED(CL_COMMAND_FILL_BUFFER),
          NAMED(CL_COMMAND_FILL_IMAGE),
          NAMED(CL_COMMAND_SVM_FREE),
          NAMED(CL_COMMAND_SVM_MEMCPY),
          NAMED(CL_COMMAND_SVM_MEMFILL),
          NAMED(CL_COMMAND_SVM_MAP),
          NAMED(CL_COMMAND_SVM_UNMAP),
          NAMED(CL_COMMAND_SVM_MIGRATE_MEM)}},
        {Enumeration::ExecutionStatus, {NAMED(CL_COMPLETE), NAMED(CL_RUNNING), NAMED(CL_SUBMITTED), NAMED(CL_QUEUED)}},
        {Enumeration::ExternalMemoryHandle,
         {NAMED(CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR), NAMED(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR),
          NAMED(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR), NAMED(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR)}},
        {Enumeration::FilterMode, {NAMED(CL_FILTER_NEAREST), NAMED(CL_FILTER_LINEAR)}},
        {Enumeration::LocalMemoryType, {NAMED(CL_NONE), NAMED(CL_LOCAL), NAMED(CL_GLOBAL)}},
        {Enumeration::MemoryObjectType,
         {NAMED(CL_MEM_OBJECT_BUFFER), NAMED(CL_MEM_OBJECT_IMAGE2D), NAMED(CL_MEM_OBJECT_IMAGE3D),
          NAMED(CL_MEM_OBJECT_IMAGE2D_ARRAY), NAMED(CL_MEM_OBJECT_IMAGE1D), NAMED(CL_MEM_OBJECT_IMAGE1D_ARRAY),
          NAMED(CL_MEM_OBJECT_IMAGE1D_BUFFER), NAMED(CL_MEM_OBJECT_PIPE)}},
        {Enumeration::PartitionProperty,
         {NAMED(CL_NONE), NAMED(CL_DEVICE_PARTITION_EQUALLY), NAMED(CL_DEVICE_PARTITION_BY_COUNTS),
          NAMED(CL_DEVICE_PARTITION_BY_COUNTS_LIST_END), NAMED(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
          NAMED(CL_DEVICE_PARTITION_EQUALLY_EXT), NAMED(CL_DEVICE_PARTITION_BY_COUNTS_EXT),
          NAMED(CL_DEVICE_PARTITION_BY_NAMES_EXT), NAMED(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT)}},
        {Enumeration::SemaphoreHandle,
         {NAMED(CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR), NAMED(CL_SEMAPHORE_HANDLE_SYNC_FD_KHR),
          NAMED(CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR), NAMED(CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR)}},
        {Enumeration::SemaphoreType, {NAMED(CL_SEMAPHORE_TYPE_BINARY_KHR)}},
        {Enumeration::AffinityDomain,
         {NAMED(CL_DEVICE_AFFINITY_DOMAIN_NUMA), NAMED(CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE),
          NAMED(CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE), NAMED(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE),
          NAMED(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE), NAMED(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE)}},
        {Enumeration::AtomicCapabilities,
         {NAMED(CL_DEVICE_ATOMIC_ORDER_RELAXED), NAMED(CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
          NAMED(CL_DEVICE_ATOMIC_ORDER_SEQ_CST), NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
          NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP), NAMED(CL_DEVICE_ATOMIC_SCOPE_DEVICE),
          NAMED(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)}},
        {Enumeration::CommandBufferCapabilities,
         {NAMED(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR),
          NAMED(CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR),
          NAMED(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR),
          NAMED(CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR)}},
        {Enumeration::DeviceEnqueueCapabilities,
         {NAMED(CL_DEVICE_QUEUE_SUPPORTED), NAMED(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)}},
        {Enumeration::DeviceType,
         {NAMED(CL_DEVICE_TYPE_DEFAULT), NAMED(CL_DEVICE_TYPE_CPU), NAMED(CL_DEVICE_TYPE_GPU),
          NAMED(CL_DEVICE_TYPE_ACCELERATOR), NAMED(CL_DEVICE_TYPE_CUSTOM)}},
        {Enumeration::DotProductCapabilities,
         {NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),
          NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)}},
        {Enumeration::ExecutionCapabilities, {NAMED(CL_EXEC_KERNEL), NAMED(CL_EXEC_NATIVE_KERNEL)}},
        {Enumeration::FloatAtomicCapabilities,
         {{1 << 0, "CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT"},
          {1 << 1, "CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT"},
          {1 << 2, "CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT"},
          {1 << 16, "CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT"},
          {1 << 17, "CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT"},
          {1 << 18, "CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT"}}},
        {Enumeration::FloatConfig,
         {NAMED(CL_FP_DENORM), NAMED(CL_FP_INF_NAN), NAMED(CL_FP_ROUND_TO_NEAREST), NAMED(CL_FP_ROUND_TO_ZERO),
          NAMED(CL_FP_ROUND_TO_INF), NAMED(CL_FP_FMA), NAMED(CL_FP_SOFT_FLOAT),
          NAMED(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)}},
        {Enumeration::IntelFeatures,
         {NAMED(CL_DEVICE_FEATURE_FLAG_DP4A_INTEL), NAMED(CL_DEVICE_FEATURE_FLAG_DPAS_INTEL)}},
        {Enumeration::MapFlags, {NAMED(CL_MAP_READ), NAMED(CL_MAP_WRITE), NAMED(CL_MAP_WRITE_INVALIDATE_REGION)}},
        {Enumeration::MemoryFlags,
         {NAMED(CL_MEM_READ_WRITE), NAMED(CL_MEM_WRITE_ONLY), NAMED(CL_MEM_READ_ONLY), NAMED(CL_MEM_USE_HOST_PTR),
          NAMED(CL_MEM_ALLOC_HOST_PTR), NAMED(CL_MEM_COPY_HOST_PTR), NAMED(CL_MEM_HOST_WRITE_ONLY),
          NAMED(CL_MEM_HOST_READ_ONLY), NAMED(CL_MEM_HOST_NO_ACCESS), NAMED(CL_MEM_SVM_FINE_GRAIN_BUFFER),
          NAMED(CL_MEM_SVM_ATOMICS), NAMED(CL_MEM_KERNEL_READ_AND_WRITE)}},
        {Enumeration::MigrationFlags,
         {NAMED(CL_MIGRATE_MEM_OBJECT_HOST), NAMED(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)}},
        {Enumeration::MutableDispatchFields,
         {NAMED(CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR), NAMED(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR),
          NAMED(CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR), NAMED(CL_MUTABLE_DISPATCH_ARGUMENTS_KHR),
          NAMED(CL_MUTABLE_DISPATCH_EXEC_INFO_KHR)}},
        {Enumeration::QueueProperties,
         {NAMED(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), NAMED(CL_QUEUE_PROFILING_ENABLE), NAMED(CL_QUEUE_ON_DEVICE),
          NAMED(CL_QUEUE_ON_DEVICE_DEFAULT)}},
        {Enumeration::SchedulingControlsArm,
         {NAMED(CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM), NAMED(CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM),
          NAMED(CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM), NAMED(CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM),
          NAMED(CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM), NAMED(CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM),
          NAMED(CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM)}},
        {Enumeration::SvmCapabilities,
         {NAMED(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), NAMED(CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
          NAMED(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), NAMED(CL_DEVICE_SVM_ATOMICS)}},
        {Enumeration::TerminateCapabilities, {{1, "CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR"}}},
        {Enumeration::TerminationArm,
         {NAMED(CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM), NAMED(CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM),
          NAMED(CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM)}},
        {Enumeration::TypeQualifier,
         {NAMED(CL_KERNEL_ARG_TYPE_NONE), NAMED(CL_KERNEL_ARG_TYPE_CONST), NAMED(CL_KERNEL_ARG_TYPE_RESTRICT),
          NAMED(CL_KERNEL_ARG_TYPE_VOLATILE), NAMED(CL_KERNEL_ARG_TYPE_PIPE)}},
        {Enumeration::UnifiedMemoryIntel,
         {NAMED(CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL), NAMED(CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL),
          NAMED(CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL),
          NAMED(CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL)}},
    };
#undef NAMED
    return families.at(family);
}

std::string unnamed(cl_long value)
{
    std::ostringstream text;
    if (value > 0)
        text << std::showbase << std::hex;
    text << value;
    return text.str();
}

const char* meaning(cl_int code)
{
    switch (code) {
    case CL_DEVICE_NOT_FOUND:
        return "there is no such device";
    case CL_DEVICE_NOT_AVAILABLE:
        return "the device is busy or switched off";
    case CL_COMPILER_NOT_AVAILABLE:
        return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return "the device is out of memory";
    case CL_OUT_OF_RESOURCES:
        return "the device ran out of resources, or a kernel made a bad memory access";
    case CL_OUT_OF_HOST_MEMORY:
        return "the driver is out of host memory";
    case CL_MEM_COPY_OVERLAP:
        return "the source and the target of a copy overlap";
    case CL_IMAGE_FORMAT_MISMATCH:
        return "the two images have different formats";
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
        return "the device does not support the image format";
    case CL_BUILD_PROGRAM_FAILURE:
        return "the program does not compile";
    case CL_MISALIGNED_SUB_BUFFER_OFFSET:
        return "a sub-buffer's offset is not aligned as the device needs";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return "a command failed on the device";
    case CL_INVALID_COMMAND_QUEUE:
        return "the queue is unusable, as it is after a kernel has made a bad memory access";
    case CL_INVALID_IMAGE_SIZE:
        return "the device does not support an image of that size";
    case CL_INVALID_BINARY:
        return "the binary is damaged, or is for another device or driver";
    case CL_INVALID_BUILD_OPTIONS:
        return "the compiler does not accept the options";
    case CL_INVALID_KERNEL_NAME:
        return "the program has no such kernel, or the kernel calls a function that is not defined";
    case CL_INVALID_ARG_VALUE:
        return "an argument's value does not fit its type";
    case CL_INVALID_ARG_SIZE:
        return "an argument's size is not that of its type";
    case CL_INVALID_KERNEL_ARGS:
        return "an argument of the kernel is not set";
    case CL_INVALID_WORK_GROUP_SIZE:
        return "the local size does not fit the global size, the kernel or the device";
    case CL_INVALID_BUFFER_SIZE:
        return "the buffer is empty, or larger than the device allows";
    case CL_PLATFORM_NOT_FOUND_KHR:
        return "no OpenCL driver is installed";
    case -777:
        return "the GPU was reset, as it is when a kernel runs too long"; // Intel's own code
    case -9999:
        return "a kernel made a bad memory access"; // NVIDIA's own code
    default:
        return "the driver refused a call";
    }
}

} // namespace

std::string name(Enumeration family, cl_long value)
{
    for (const Constant& constant : constants(family)) {
        if (constant.value == value)
            return std::string(constant.name);
    }
    if (family < Enumeration::AffinityDomain || value == 0)
        return unnamed(value);

    std::vector<std::string> bits;
    for (const Constant& constant : constants(family)) {
        if (value & constant.value) {
            bits.emplace_back(constant.name);
            value &= ~constant.value;
        }
    }
    if (value != 0)
        bits.push_back(unnamed(value));
    return joinWords(bits, " | ");
}

std::optional<cl_long> valueNamed(Enumeration family, std::string_view name)
{
    for (const Constant& constant : constants(family)) {
        if (constant.name == name)
            return constant.value;
    }
    return std::nullopt;
}

std::string errorName(cl_int code)
{
    return name(Enumeration::Error, code);
}

std::string describe(const cl::Error& error)
{
    // The base class's text is the name of the call; a BuildError's own is its log.
    return std::string(meaning(error.err())) + " (" + error.cl::Error::what() + " gave " + errorName(error.err()) + ")";
}

} // namespace kernelpad
