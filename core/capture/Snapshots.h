#pragma once

#include "core/capture/Kernels.h"
#include "core/capture/SavedFiles.h"
#include "core/capture/Session.h"

#include <span>

namespace kp::capture {

/// Is thrown.
struct NotSaved {
    Obstacle obstacle;
    std::int64_t detail = 0;
};

/// The file of one launch. Nothing here waits, since the launch may be behind an event that the program has yet to set:
/// a chain of commands before and after it has the device deliver the contents into the mapped file.
class LaunchSnapshot {
public:
    /// `launch` has the sizes. Throws NotSaved.
    LaunchSnapshot(std::uint64_t number, SavedLaunch launch, cl_command_queue queue, cl_kernel kernel,
                   const KernelState& state);
    LaunchSnapshot(const LaunchSnapshot&) = delete;
    ~LaunchSnapshot();

    // These throw NotSaved, and may have enqueued some commands by then.
    void readInputs(std::span<const cl_event> after);
    void readOutputs(cl_event launch);

    /// The end of the chain, until which this must live. Null if nothing was enqueued.
    cl_event lastEvent() const { return m_events.empty() ? nullptr : m_events.back(); }
    /// For a launch that the driver has refused: gives its room back.
    void discard();

private:
    SavedArgument describe(const KernelArgument& argument);
    void readAll(std::span<const cl_event> after, FileSpan SavedMemory::*part, std::size_t flagAt);
    /// Calls enqueue(count, events, event) behind those events, which then become the new one.
    void append(std::span<const cl_event>& after, auto enqueue);
    cl_mem makeBuffer(std::size_t sizeBytes, void* contents);

    cl_command_queue m_queue;
    std::vector<cl_mem> m_handles;
    std::vector<SavedMemory> m_memories;
    std::vector<cl_mem> m_ownBuffers;
    std::optional<MappedFile> m_file;
    std::string m_fileName;
    std::uint64_t m_sizeBytes = 0;
    std::vector<cl_event> m_events; // all are kept: PoCL crashes when a failure passes through one that is released
};

} // namespace kp::capture
