#include "core/engine/LaunchLimits.h"

namespace kp {
namespace {

/// PoCL aborts on more.
void checkGroupCount(const Extent& global, const Extent& local)
{
    if (global.count() / local.count() > UINT32_MAX)
        throw InputError(
            phrase("global size %1 makes more than %2 groups; let each work-item do more", global, UINT32_MAX));
}

} // namespace

Extent dividingLocalSize(const Extent& global, std::uint64_t mostItems, std::uint64_t widest)
{
    Extent local = global;
    for (std::size_t axis = 0; axis < local.axes.size(); ++axis) {
        local.axes[axis] = axis == 0 ? widest : mostItems;
        while (global.axes[axis] % local.axes[axis] != 0)
            --local.axes[axis];
        mostItems /= local.axes[axis];
    }
    return local;
}

LaunchLimits::LaunchLimits(const DeviceDescription& device, const KernelSignature& kernel, const QString& buildOptions)
    : m_kernel(kernel), m_groupItems(device.largestGroup(kernel.workGroupSize)),
      m_localMemoryBytes(device.properties.number("CL_DEVICE_LOCAL_MEM_SIZE")),
      m_constantBytes(device.properties.number("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")),
      m_largestIndex(device.properties.number("CL_DEVICE_ADDRESS_BITS") == 32 ? UINT32_MAX : UINT64_MAX - 1),
      m_allowsPartialGroups(device.allowsPartialGroups(buildOptions))
{
    for (const Value& size : device.properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"].items)
        m_maxItems.push_back(size.number.bits());
    if (device.has(Quirk::DoublesLocalMemory))
        m_localMemoryBytes += kernel.localMemoryBytes / 2;
}

void LaunchLimits::checkGlobalSize(const Extent& global, const std::optional<Extent>& offset, bool hasLocalSize) const
{
    if (global.count() > m_largestIndex)
        throw InputError(phrase("global size %1 is more work-items than the device can count", global));
    if (offset && offset->dimensions != global.dimensions)
        throw InputError(phrase("the offset %1 and the global size %2 must have as many dimensions", *offset, global));
    for (int axis = 0; offset && axis < global.dimensions; ++axis) {
        if (offset->axes[axis] > m_largestIndex - global.axes[axis])
            throw InputError(phrase("the offset %1 and the global size %2 give ids beyond what the device can count",
                                    *offset, global));
    }
    if (const std::uint64_t items = std::max<std::uint64_t>(m_groupItems, 1);
        !hasLocalSize && global.count() > UINT32_MAX)
        checkGroupCount(global, dividingLocalSize(global, items, items));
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
    checkGroupCount(global, local);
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
