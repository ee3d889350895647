#pragma once

#include "core/protocol/Devices.h"

namespace kp {

struct DriverProblem {
    QString driver;
    QString message;
    /// It hung or crashed, so it may well have devices, which are then missing from the list.
    bool mayHideDevices = false;
    QString machine;
};

struct ListedPlatform {
    PlatformDescription description;
    QString library;
    int indexInDriver = 0;
    QString machine; ///< as ssh knows it; empty for this one

    /// For a platform without devices: what to do about it, where that is known.
    QString hint() const;
};

/// A device, with what is needed to reach it.
struct Device {
    QString id; ///< "0:1", or "gpubox/0:1" on a far machine
    QString platformName;
    DeviceDescription description;
    QString library;
    DeviceIndex index;
    QString machine;
    std::size_t listedPlatform = 0; ///< its platform's place in the list that it is from

    /// "NVIDIA H100 on gpubox".
    QString title() const;
    /// The same for one device and driver version in every process, unlike the id.
    QString key() const;
};

/// The far machine that a device's id names; empty for anything else.
QString machineIn(const QString& deviceId);

struct DeviceList {
    std::vector<ListedPlatform> platforms;
    std::vector<DriverProblem> problems;

    void append(const DeviceList& other);
    std::vector<Device> devices() const;
    /// Takes what --device takes; empty for the default. Throws Failure.
    Device choose(const QString& choice) const;
    /// For a run on that device: a warning that a driver gave no answer. Empty if all did.
    QString missingDriverWarning(const Device& chosen) const;
    /// What to tell a user who has no device.
    QString noDeviceAdvice() const;
};

} // namespace kp
