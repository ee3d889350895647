#pragma once

#include "core/data/Array.h"
#include "core/pad/Signature.h"
#include "core/protocol/Devices.h"

namespace kp {

/// A local size that divides the global size, with up to that many work-items.
Extent dividingLocalSize(const Extent& global, std::uint64_t mostItems, std::uint64_t widest);

/// What a device and a kernel allow of a launch. Drivers answer a breach with a bare code, or crash; these checks
/// throw InputError with the numbers and a way out.
class LaunchLimits {
public:
    LaunchLimits(const DeviceDescription& device, const KernelSignature& kernel, const QString& buildOptions);

    void checkGlobalSize(const Extent& global, const std::optional<Extent>& offset, bool hasLocalSize) const;
    void checkLocalSize(const Extent& global, const Extent& local) const;
    /// `argumentBytes` is the local memory of all arguments.
    void checkLocalMemory(std::uint64_t argumentBytes) const;
    void checkConstantBuffer(const QString& name, std::uint64_t sizeBytes) const;

private:
    const KernelSignature& m_kernel;
    std::uint64_t m_groupItems;
    std::vector<std::uint64_t> m_maxItems;
    std::uint64_t m_localMemoryBytes;
    std::uint64_t m_constantBytes;
    std::uint64_t m_largestIndex;
    bool m_allowsPartialGroups;
};

} // namespace kp
