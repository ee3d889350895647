#pragma once

#include "core/protocol/Server.h"

namespace kp {

struct DeviceState;

/// Answers the client's requests with the one driver that this process has.
class Engine {
public:
    Engine();
    ~Engine();

    Reply answer(const Request& request, Exchange& exchange);

private:
    DeviceState& stateOf(DeviceIndex index);

    std::map<DeviceIndex, std::unique_ptr<DeviceState>> m_devices;
};

} // namespace kp
