#pragma once

#include "core/engine/instruments/Instrument.h"

namespace kp {

/// The buffers into which kernels put watched values. resources/device/watch.cl has their layout.
class Recorder : public Instrument {
public:
    Recorder(WatchedRun mode, const DeviceState& device);

    void prepare(BoundLaunch& launch) override;
    /// Adds the memories that a WatchReport names. Throws InputError if no launch was recorded.
    void addTo(RunResult& result) override;

private:
    struct Watch {
        WatchReport report;
        TypePtr type;
        Extent global;
        cl::Buffer values;
        cl::Buffer table;

        std::uint64_t countsOffset() const { return (global.bytes(type->sizeBytes) + 3) / 4 * 4; }
    };

    std::int32_t firstCount() const { return m_mode.pass > 0 ? 1 - m_mode.pass : INT32_MIN; }
    void makeBuffers(Watch& watch, const BoundLaunch& launch) const;
    /// False if no work-item got there more than once.
    bool addValues(const Watch& watch, RunResult& result) const;
    void addTable(Watch& watch, std::span<const cl_uint> header, RunResult& result) const;

    WatchedRun m_mode;
    const DeviceState& m_device;
    std::vector<Watch> m_watches;
};

} // namespace kp
