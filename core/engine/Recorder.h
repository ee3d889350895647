#pragma once

#include "core/engine/DeviceState.h"
#include "core/protocol/Messages.h"

namespace kp {

/// The buffer into which an instrumented kernel puts a watched value. It has a value for each work-item, and after
/// those, from a multiple of 4 bytes, an int for each. The kernel stores while that is at most 0, and counts it up.
class Recorder {
public:
    Recorder(Recording recording, const DeviceState& device) : m_recording(std::move(recording)), m_device(device) {}

    /// The argument for the next launch that can get to the expression: null, unless it is the one to record.
    cl::Buffer argumentFor(const Extent& global, const Extent& local);
    /// Adds the values, and the number of passes if any work-item made several. Throws InputError if no launch was
    /// recorded.
    void addTo(RunResult& result) const;

private:
    std::int32_t firstCount() const { return m_recording.pass > 0 ? 1 - m_recording.pass : INT32_MIN; }
    std::uint64_t countsOffset() const { return (m_global.bytes(m_recording.type->sizeBytes) + 3) / 4 * 4; }

    Recording m_recording;
    const DeviceState& m_device;
    int m_runs = 0;
    Extent m_global;
    Extent m_local;
    cl::Buffer m_buffer;
};

} // namespace kp
