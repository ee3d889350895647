#include <kernelpad/event.hpp>

#include <algorithm>
#include <memory>

namespace kernelpad {

std::optional<ProfilingTimes> profilingTimes(const cl::Event& event)
{
    const auto query = [&](cl_profiling_info what, cl_ulong& time) {
        return clGetEventProfilingInfo(event(), what, sizeof time, &time, nullptr) == CL_SUCCESS;
    };
    ProfilingTimes times;
    if (!query(CL_PROFILING_COMMAND_QUEUED, times.queuedNs) || !query(CL_PROFILING_COMMAND_SUBMIT, times.submitNs) ||
        !query(CL_PROFILING_COMMAND_START, times.startNs) || !query(CL_PROFILING_COMMAND_END, times.endNs))
        return std::nullopt;
    // rusticl 22 answers 0, 1, 2 and 3 for every command.
    if (times.endNs <= 3 || times.endNs < times.startNs)
        return std::nullopt;
    // Some drivers take the first two from the host's clock and the last two from the device's.
    times.submitNs = std::min(times.submitNs, times.startNs);
    times.queuedNs = std::min(times.queuedNs, times.submitNs);
    return times;
}

cl_int status(const cl::Event& event)
{
    return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
}

void onComplete(cl::Event event, std::function<void(cl_int)> function)
{
    using Function = decltype(function);
    auto owned = std::make_unique<Function>(std::move(function));
    const auto call = [](cl_event, cl_int outcome, void* data) {
        (*std::unique_ptr<Function>(static_cast<Function*>(data)))(outcome);
    };
    event.setCallback(CL_COMPLETE, call, owned.get());
    [[maybe_unused]] const Function* nowTheCallbacks = owned.release();
}

} // namespace kernelpad
