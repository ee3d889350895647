#include "core/engine/Engine.h"

#include "core/engine/DeviceState.h"
#include "core/engine/Measure.h"
#include "core/engine/PadRun.h"
#include "core/engine/Probe.h"

#include <kernelpad/context.hpp>
#include <kernelpad/devices.hpp>
#include <kernelpad/names.hpp>

namespace kp {

DeviceState::DeviceState(const cl::Device& chosen)
    : device(chosen), description(describeDevice(chosen)), context(kernelpad::makeContext({chosen})),
      queue(context, chosen, CL_QUEUE_PROFILING_ENABLE), programs(context, chosen, description)
{
}

Engine::Engine() = default;
Engine::~Engine() = default;

DeviceState& Engine::stateOf(DeviceIndex index)
{
    std::unique_ptr<DeviceState>& state = m_devices[index];
    if (!state)
        state = std::make_unique<DeviceState>(kernelpad::chooseDevice(index.platform, index.device));
    return *state;
}

Reply Engine::answer(const Request& request, Exchange& exchange)
{
    try {
        if (const auto* probing = std::get_if<ProbeRequest>(&request))
            return probe(*probing);
        if (const auto* building = std::get_if<BuildRequest>(&request))
            return stateOf(building->device).programs.build(building->program, building->wantsBinary);
        if (const auto* warming = std::get_if<WarmUpRequest>(&request))
            return stateOf(warming->device).programs.warmUp();
        if (const auto* running = std::get_if<RunRequest>(&request))
            return runPad(*running, stateOf(running->device), exchange);
        return measurePeaks(stateOf(std::get<MeasureRequest>(request).device), exchange);
    } catch (const kernelpad::DeviceChoiceError& error) {
        return Failure{Status::NoDevice, error.what()};
    } catch (const cl::Error& error) {
        return Failure{Status::RunFailed, toText(kernelpad::describe(error))};
    }
}

} // namespace kp
