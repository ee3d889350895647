#include "core/engine/EventLog.h"

#include "core/protocol/Status.h"

#include <kernelpad/event.hpp>

namespace kp {
namespace {

// An endless script must neither fill the driver's queue nor the result.
constexpr std::size_t maxPendingCommands = 16384;
constexpr std::uint64_t maxKeptBytes = 256 << 20;
constexpr std::size_t maxRecordedEvents = 250'000;

constexpr cl_int intelResetStatus = -777;

} // namespace

EventLog::~EventLog()
{
    clFinish(m_queue());
}

cl::Event* EventLog::add(const QString& name, CommandKind command, Array keptAlive)
{
    if (m_pending.size() >= maxPendingCommands || m_keptBytes > maxKeptBytes)
        collect((m_pending.size() + 1) / 2);
    m_keptBytes += keptAlive.sizeBytes();
    m_pending.push_back({{name, command}, {}, std::move(keptAlive)});
    return &m_pending.back().event;
}

cl::Event* EventLog::addLaunch(int launch)
{
    cl::Event* event = add(m_result.launches[launch].name, CommandKind::Kernel);
    m_pending.back().launch = launch;
    return event;
}

void EventLog::finish()
{
    collect(m_pending.size());
}

void EventLog::collect(std::size_t count)
{
    if (count == 0)
        return;
    // The status of each command says more than the failure of this call does.
    const cl_int waited = clWaitForEvents(1, &m_pending[count - 1].event());
    for (; count > 0; --count, m_pending.pop_front()) {
        Pending& pending = m_pending.front();
        if (!pending.event()) // the driver refused it, and a script has caught that error
            continue;
        if (const cl_int status = kernelpad::status(pending.event);
            status < 0 || (waited != CL_SUCCESS && count == 1)) {
            const bool wasReset = status == intelResetStatus || waited == intelResetStatus;
            throw Failure{Status::RunFailed, phrase("the %1 '%2' failed on the device, %3",
                                                    commandName(pending.record.command), pending.record.name,
                                                    wasReset ? "which was reset, as it is when a kernel runs too long"
                                                             : "most likely by a memory access outside a buffer")};
        }
        if (const auto times = kernelpad::profilingTimes(pending.event)) {
            m_originNs = m_originNs.value_or(times->queuedNs);
            const auto since = [&](cl_ulong time) { return static_cast<std::int64_t>(time - *m_originNs); };
            pending.record.timesNs = {since(times->queuedNs), since(times->submitNs), since(times->startNs),
                                      since(times->endNs)};
        } else {
            m_result.hasDeviceTimes = false;
        }
        if (pending.launch >= 0)
            m_result.launches[pending.launch].deviceNs += pending.record.durationNs();
        m_keptBytes -= pending.keptAlive.sizeBytes();
        if (m_result.events.size() < maxRecordedEvents)
            m_result.events.push_back(std::move(pending.record));
        else
            ++m_result.droppedEvents;
    }
}

} // namespace kp
