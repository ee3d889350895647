#pragma once

#include "core/engine/DeviceState.h"

namespace kp {

/// Oclgrind's reports have bare addresses. These lines among them, on standard error, let the client name the buffer:
/// "kernelpad-launch INDEX" and then for each "kernelpad-memory ADDRESS ELEMENT-BYTES COUNT NAME".
class AddressNotes {
public:
    explicit AddressNotes(DeviceState& device) : m_device(device) {}

    void writeBefore(int launch, Scope& scope);

private:
    std::uint64_t addressOf(const cl::Memory& buffer);

    DeviceState& m_device;
    cl::Kernel m_kernel;
    std::map<cl_mem, std::uint64_t> m_addresses;
    QString m_written;
};

} // namespace kp
