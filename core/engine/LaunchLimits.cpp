#include "core/engine/LaunchLimits.h"

namespace kp {

LaunchLimits::LaunchLimits(const DeviceDescription& device, const KernelSignature& kernel, const QString& buildOptions)
    : m_kernel(kernel), m_groupItems(device.largestGroup(kernel.workGroupSize)),
      m_localMemoryBytes(device.properties.number("CL_DEVICE_LOCAL_MEM_SIZE")),
      m_constantBytes(device.properties.number("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")),
      m_allowsPartialGroups((device.properties.number("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT") ||
                             device.properties.text("CL_DEVICE_VERSION").startsWith("OpenCL 2.")) &&
                            (buildOptions.contains("-cl-std=CL2") || buildOptions.contains("-cl-std=CL3")) &&
                            !buildOptions.contains("-cl-uniform-work-group-size"))
{
    for (const Value& size : device.properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"].items)
        m_maxItems.push_back(size.number.bits());
    // rusticl 22 reports twice the local memory that a kernel declares.
    if (device.properties.text("CL_DEVICE_PLATFORM") == "rusticl")
        m_localMemoryBytes += kernel.localMemoryBytes / 2;
}

void LaunchLimits::checkLocalSize(const Extent& global, const Extent& local) const
{
    if (local.dimensions != global.dimensions)
        throw InputError(
            phrase("the local size %1 and the global size %2 must have as many dimensions", local, global));
    if (local.count() == 0)
        throw InputError(
            phrase("the local size is %1; make it at least 1, or leave it out for the driver to choose", local));
    if (const auto& required = m_kernel.requiredSize; required[0] != 0 && required != local.axes) {
        throw InputError(
            phrase("the local size is %1, but the kernel requires %2 (reqd_work_group_size); use that, or leave it out",
                   local, Extent(required[0], required[1], required[2])));
    }
    if (local.count() > m_groupItems) {
        throw InputError(
            phrase("the local size %1 makes groups of %2 work-items, but this device runs this kernel in groups of "
                   "at most %3; use a smaller local size",
                   local, local.count(), m_groupItems));
    }
    Extent rounded = global;
    for (int axis = 0; axis < local.dimensions; ++axis) {
        if (axis < std::ssize(m_maxItems) && local.axes[axis] > m_maxItems[axis])
            throw InputError(phrase("the local size is %1, but this device allows at most %2 in dimension %3", local,
                                    m_maxItems[axis], axis));
        rounded.axes[axis] = (global.axes[axis] + local.axes[axis] - 1) / local.axes[axis] * local.axes[axis];
    }
    if (global.count() / local.count() > UINT32_MAX) // PoCL aborts
        throw InputError(
            phrase("global size %1 makes more than %2 groups; let each work-item do more", global, UINT32_MAX));
    if (rounded != global && !m_allowsPartialGroups) {
        throw InputError(
            phrase("global size %1 is not a multiple of the local size %2; use %3 and check the bound in the kernel",
                   global, local, rounded));
    }
}

void LaunchLimits::checkLocalMemory(std::uint64_t argumentBytes) const
{
    if (argumentBytes + m_kernel.localMemoryBytes > m_localMemoryBytes) {
        throw InputError(phrase(
            "it needs %1 bytes of local memory (%2 for arguments, %3 in the kernel), but the device has %4; "
            "use smaller tiles or groups",
            argumentBytes + m_kernel.localMemoryBytes, argumentBytes, m_kernel.localMemoryBytes, m_localMemoryBytes));
    }
}

void LaunchLimits::checkConstantBuffer(const QString& name, std::uint64_t sizeBytes) const
{
    if (sizeBytes > m_constantBytes) {
        throw InputError(phrase(
            "'%1' has %2 bytes, but a constant buffer on this device has at most %3; make the argument global const",
            name, sizeBytes, m_constantBytes));
    }
}

} // namespace kp
