#pragma once

#include "core/engine/Transcript.h"
#include "core/protocol/RunResult.h"

#include <kernelpad/bindings.hpp>

#include <deque>

namespace kp {

/// The queue of one run, and the times of its commands. Nothing is waited for until it must be.
class EventLog {
public:
    EventLog(cl::CommandQueue queue, RunResult& result, bool transcribes)
        : m_queue(std::move(queue)), m_result(result),
          m_transcript(transcribes ? std::make_unique<Transcript>(result.transcript) : nullptr)
    {
    }
    EventLog(const EventLog&) = delete;
    /// Waits, since commands may still use host memory that is about to be freed.
    ~EventLog();

    const cl::CommandQueue& queue() const { return m_queue; }
    /// Null unless the run is being exported.
    Transcript* transcript() const { return m_transcript.get(); }

    /// The event for the next command to fill in. `keptAlive` is host memory that the command reads.
    cl::Event* add(const QString& name, CommandKind command, Array keptAlive = {});
    /// The same for a kernel, whose time also goes to the result's launch with that index.
    cl::Event* addLaunch(int launch);
    /// Waits for all commands. Throws Failure if one has failed.
    void finish();

private:
    struct Pending {
        CommandEvent record;
        cl::Event event;
        Array keptAlive;
        int launch = -1;
    };

    void collect(std::size_t count);

    cl::CommandQueue m_queue;
    RunResult& m_result;
    std::unique_ptr<Transcript> m_transcript;
    std::deque<Pending> m_pending;
    std::uint64_t m_keptBytes = 0;
    std::optional<cl_ulong> m_originNs;
};

} // namespace kp
