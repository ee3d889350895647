#include <kernelpad/devices.hpp>

#include "words.hpp"

#include <algorithm>

namespace kernelpad {
namespace {

std::vector<cl::Platform> installedPlatforms()
{
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error& error) {
        if (error.err() != CL_PLATFORM_NOT_FOUND_KHR)
            throw;
    }
    return platforms;
}

std::vector<cl::Device> devicesOf(const cl::Platform& platform)
{
    std::vector<cl::Device> devices;
    try {
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    } catch (const cl::Error& error) {
        if (error.err() != CL_DEVICE_NOT_FOUND)
            throw;
    }
    return devices;
}

/// AMD names a device by a code such as gfx1030, and has the name that people know in another property.
std::string knownName(const cl::Device& device)
{
    std::string board;
    if (hasExtension(device, "cl_amd_device_attribute_query"))
        device.getInfo(CL_DEVICE_BOARD_NAME_AMD, &board);
    return board + (board.empty() ? "" : ", ") + device.getInfo<CL_DEVICE_NAME>();
}

struct Candidate {
    cl::Device device;
    std::string description;
    cl_device_type type;

    /// Oclgrind claims to be every type at once.
    bool isSimulator() const { return (type & CL_DEVICE_TYPE_CPU) && (type & CL_DEVICE_TYPE_GPU); }
};

/// Real devices first.
std::vector<Candidate> candidates()
{
    std::vector<Candidate> all;
    for (const cl::Platform& platform : installedPlatforms()) {
        for (const cl::Device& device : devicesOf(platform)) {
            all.push_back({device, knownName(device) + " (" + platform.getInfo<CL_PLATFORM_NAME>() + ")",
                           device.getInfo<CL_DEVICE_TYPE>()});
        }
    }
    std::ranges::stable_partition(all, [](const Candidate& candidate) { return !candidate.isSimulator(); });
    return all;
}

[[noreturn]] void refuseChoice(const std::string& reason, const std::vector<Candidate>& listed)
{
    std::vector<std::string> names;
    names.reserve(listed.size());
    for (const Candidate& candidate : listed)
        names.push_back(candidate.description);
    throw DeviceChoiceError(
        reason + (names.empty() ? "; install a driver, such as PoCL" : "; the devices are " + joinWords(names, ", ")));
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

bool listsWord(const std::string& list, std::string_view word)
{
    const auto words = splitWords(list);
    return std::ranges::find(words, word) != words.end();
}

/// Taken from the properties, so that a failed query costs only that value.
template <class T>
T valueOf(const std::vector<Property>& all, std::string_view name)
{
    const T* value = std::get_if<T>(&findProperty(all, name)->value);
    return value ? *value : T{};
}

} // namespace

std::vector<PlatformInfo> listPlatforms()
{
    std::vector<PlatformInfo> platforms;
    for (const cl::Platform& platform : installedPlatforms()) {
        PlatformInfo info{.platform = platform, .properties = properties(platform)};
        info.name = valueOf<std::string>(info.properties, "CL_PLATFORM_NAME");
        for (const cl::Device& device : devicesOf(platform)) {
            const auto all = properties(device);
            info.devices.push_back({device, valueOf<std::string>(all, "CL_DEVICE_NAME"),
                                    valueOf<std::uint64_t>(all, "CL_DEVICE_TYPE"), all});
        }
        platforms.push_back(std::move(info));
    }
    return platforms;
}

cl::Device chooseDevice()
{
    const auto all = candidates();
    if (all.empty())
        refuseChoice("there is no OpenCL device", all);
    const auto gpu = std::ranges::find_if(all, [](const Candidate& candidate) {
        return (candidate.type & CL_DEVICE_TYPE_GPU) && !candidate.isSimulator();
    });
    return gpu != all.end() ? gpu->device : all.front().device;
}

cl::Device chooseDevice(std::size_t platformIndex, std::size_t deviceIndex)
{
    const auto platforms = installedPlatforms();
    if (platformIndex < platforms.size()) {
        const auto devices = devicesOf(platforms[platformIndex]);
        if (deviceIndex < devices.size())
            return devices[deviceIndex];
    }
    refuseChoice("there is no device " + std::to_string(platformIndex) + ":" + std::to_string(deviceIndex),
                 candidates());
}

cl::Device chooseDeviceByType(cl_device_type type)
{
    const auto all = candidates();
    for (const Candidate& candidate : all) {
        if (candidate.type & type)
            return candidate.device;
    }
    refuseChoice("there is no device of that type", all);
}

cl::Device chooseDeviceByName(std::string_view part)
{
    const auto all = candidates();
    auto matches = all;
    std::erase_if(matches, [&](const Candidate& candidate) {
        return lowerCase(candidate.description).find(lowerCase(part)) == std::string::npos;
    });
    if (matches.empty())
        refuseChoice("no device is called \"" + std::string(part) + '"', all);
    if (matches.size() > 1)
        refuseChoice("more than one device is called \"" + std::string(part) + '"', matches);
    return matches.front().device;
}

bool hasExtension(const cl::Device& device, std::string_view extension)
{
    return listsWord(device.getInfo<CL_DEVICE_EXTENSIONS>(), extension);
}

bool hasExtension(const cl::Platform& platform, std::string_view extension)
{
    return listsWord(platform.getInfo<CL_PLATFORM_EXTENSIONS>(), extension);
}

} // namespace kernelpad
