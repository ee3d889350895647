#pragma once

#include "core/engine/instruments/Checker.h"
#include "core/engine/instruments/WriterSearch.h"
#include "core/protocol/Server.h"

namespace kp {

/// Has one work-item of a checked run record its steps, or searches all launches for the one to record.
class Tracer : public Checker {
public:
    Tracer(const TracedRun& mode, const BuiltProgram& program, const DeviceState& device, Exchange& exchange,
           const RunResult& result);

    void beginFrame(Scope& scope) override;
    void prepare(BoundLaunch& launch) override;
    bool hasSeenEnough() override;
    void endFrame(Scope& scope) override;
    /// Throws InputError if the launch to record did not run.
    void addTo(RunResult& result) override;

private:
    void amend(const BoundLaunch& launch, std::size_t index, cl_ulong4& about) override;
    bool isToRecord(const BoundLaunch& launch);
    Reach reachOf(const BoundLaunch& launch) const;
    void beginRecording(const BoundLaunch& launch);
    void readRecording();
    /// True if the search is over.
    bool readSlots();

    TracedRun m_traced;
    const DeviceState& m_state;
    Exchange& m_exchange;
    const RunResult& m_result;
    std::optional<WriterSearch> m_writers;
    cl::Buffer m_slots;
    cl::Buffer m_recording;

    // Of the launch in hand.
    bool m_isUnread = false;
    Trace m_launch;
    std::vector<const Resource*> m_arguments;

    Trace m_found;
    bool m_hasCutSearch = false;
    std::exception_ptr m_noWriter; // why the last frame so far has none
};

} // namespace kp
