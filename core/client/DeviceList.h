#pragma once

#include "core/protocol/Devices.h"

namespace kp {

struct DriverProblem {
    QString driver;
    QString message;
};

struct ListedPlatform {
    PlatformDescription description;
    QString library;
    int indexInDriver = 0;

    /// For a platform without devices: what to do about it, where that is known.
    QString hint() const;
};

/// A device, with what is needed to reach it.
struct Device {
    QString id; ///< "0:1"
    QString platformName;
    DeviceDescription description;
    QString library;
    DeviceIndex index;

    /// The same for one device and driver version in every process, unlike the id.
    QString key() const;
};

struct DeviceList {
    std::vector<ListedPlatform> platforms;
    std::vector<DriverProblem> problems;

    std::vector<Device> devices() const;
    /// Takes what --device takes; empty for the default. Throws Failure.
    Device choose(const QString& choice) const;
    /// What to tell a user who has no device.
    QString noDeviceAdvice() const;
};

} // namespace kp
