#pragma once

#include "core/engine/instruments/Instrument.h"

namespace kp {

/// The buffer in which checked kernels report. resources/device/state.cl has its layout.
class FaultLog {
public:
    FaultLog(const DeviceState& device, std::uint64_t records);

    const cl::Buffer& buffer() const { return m_buffer; }
    /// Gives the number under which its faults are to be reported.
    std::uint32_t addLaunch(const BoundLaunch& launch);
    // These wait for the device.
    Extent notedLocalSize(int dimensions) const;
    /// Adds the faults, and the gaps that the kernels have noted.
    void readInto(FaultReport& report) const;

private:
    struct Launch {
        int index;
        std::uint64_t occurrence;
        Extent global;
        Extent local;
        WorkItem offset;
    };
    using Record = std::array<std::uint32_t, 16>;

    Fault faultOf(const Record& record) const;

    const cl::CommandQueue& m_queue;
    std::uint64_t m_records;
    cl::Buffer m_buffer;
    std::vector<Launch> m_launches;
};

} // namespace kp
