#pragma once

#include "properties.hpp"

#include <stdexcept>

namespace kernelpad {

struct DeviceInfo {
    cl::Device device;
    std::string name;
    cl_device_type type = 0;
    std::vector<Property> properties;
};

struct PlatformInfo {
    cl::Platform platform;
    std::string name;
    std::vector<Property> properties;
    std::vector<DeviceInfo> devices;
};

/// No device, or more than one, fits a choice. The text lists those that exist.
class DeviceChoiceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// All platforms, also those without a device; none if no driver is installed.
std::vector<PlatformInfo> listPlatforms();

/// The first GPU, else the first device; a simulator only if there is nothing else.
cl::Device chooseDevice();
cl::Device chooseDevice(std::size_t platformIndex, std::size_t deviceIndex);
/// The first device of that type; a simulator only if there is nothing else.
cl::Device chooseDeviceByType(cl_device_type type);
/// The one device with this text in its own or its platform's name, in any letter case.
cl::Device chooseDeviceByName(std::string_view part);

/// Whole names only: "cl_khr_fp" is not found in "cl_khr_fp64".
bool hasExtension(const cl::Device& device, std::string_view extension);
bool hasExtension(const cl::Platform& platform, std::string_view extension);

} // namespace kernelpad
