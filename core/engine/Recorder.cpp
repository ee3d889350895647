#include "core/engine/Recorder.h"

#include "core/data/Phrase.h"

namespace kp {

cl::Buffer Recorder::argumentFor(const Extent& global, const Extent& local)
{
    if (++m_runs != m_recording.run)
        return {};
    m_global = global;
    m_local = local;
    const std::uint64_t largest = m_device.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    if (const std::uint64_t size = global.bytes(m_recording.type->sizeBytes + 4); size > largest - 4) {
        throw InputError(
            phrase("the values of %1 need %2, but a buffer on this device has at most %3; watch a smaller launch",
                   counted(global.count(), "work-item"), bytesText(size), bytesText(largest)));
    }
    m_buffer = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, countsOffset() + global.bytes(4));
    m_device.queue.enqueueFillBuffer(m_buffer, cl_int{0}, 0, countsOffset());
    m_device.queue.enqueueFillBuffer(m_buffer, cl_int{firstCount()}, countsOffset(), global.bytes(4));
    return m_buffer;
}

void Recorder::addTo(RunResult& result) const
{
    result.recordableRuns = m_runs;
    if (!m_buffer()) {
        throw InputError(m_runs == 0 ? phrase("no launch of this pad can get to '%1'", m_recording.name)
                                     : phrase("there is no run %1: this pad has %2 that can get to '%3'",
                                              m_recording.run, counted(m_runs, "launch"), m_recording.name));
    }
    Array values(m_recording.type, m_global);
    Array passes(ElementType::of(scalars::uint32), m_global);
    Array presence(ElementType::of(scalars::uint8), m_global);
    m_device.queue.enqueueReadBuffer(m_buffer, CL_TRUE, 0, values.sizeBytes(), values.data());
    m_device.queue.enqueueReadBuffer(m_buffer, CL_TRUE, countsOffset(), passes.sizeBytes(), passes.data());
    auto* counts = reinterpret_cast<std::uint32_t*>(passes.data());
    std::uint32_t mostPasses = 0;
    for (std::uint64_t item = 0; item < passes.count(); ++item) {
        counts[item] -= static_cast<std::uint32_t>(firstCount());
        mostPasses = std::max(mostPasses, counts[item]);
        presence.data()[item] = std::byte{std::cmp_greater_equal(counts[item], std::max(m_recording.pass, 1))};
    }

    // A colon is in no buffer's name.
    const auto add = [&](const char* prefix, const Array& contents) -> MemoryResult& {
        result.memories.push_back({.name = prefix + m_recording.name,
                                   .type = contents.typePtr(),
                                   .extent = m_global,
                                   .contents = contents,
                                   .workGroup = m_local});
        return result.memories.back();
    };
    MemoryResult& watched = add("watch: ", values);
    watched.presence = presence;
    watched.absence = m_recording.pass > 1 ? phrase("did not get there %1 times", m_recording.pass) : "never got there";
    if (mostPasses > 1)
        add("passes: ", passes);
}

} // namespace kp
