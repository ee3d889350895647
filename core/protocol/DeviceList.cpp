#include "core/protocol/DeviceList.h"

#include "core/protocol/Status.h"

#include <QRegularExpression>

namespace kp {
namespace {

QString listOf(const std::vector<Device>& devices)
{
    QStringList entries;
    for (const Device& device : devices)
        entries.append(phrase("%1 %2 (%3)", device.id, device.description.title(), device.platformName));
    return entries.join(", ");
}

/// The lowest is the best.
int rankAsDefault(const Device& device)
{
    if (device.description.has(Quirk::HidesArgumentTypes))
        return 5;
    if (device.description.isSimulator())
        return 4;
    if (!device.machine.isEmpty())
        return device.description.isGpu() ? 2 : 3;
    return device.description.isGpu() ? 0 : 1;
}

} // namespace

QString ListedPlatform::hint() const
{
    if (!description.devices.empty())
        return {};
    const QString name = description.name();
    if (name == "rusticl")
        return "rusticl shows only the devices named in RUSTICL_ENABLE, such as RUSTICL_ENABLE=llvmpipe, radeonsi or "
               "iris";
    if (name == "Clover")
        return "Clover needs an AMD GPU, or LP_CL=1 for the processor";
    if (name == "Portable Computing Language")
        return "PoCL shows no device when it cannot write to POCL_CACHE_DIR (by default in ~/.cache), or POCL_DEVICES "
               "is wrong";
    if (name.startsWith("AMD") || name.contains("Graphics"))
        return "the driver needs a GPU that it supports, and access to /dev/dri, which the group 'render' has";
    return {};
}

QString Device::title() const
{
    return machine.isEmpty() ? description.title() : phrase("%1 on %2", description.title(), machine);
}

QString Device::key() const
{
    return phrase("%1%2|%3|%4", machine.isEmpty() ? QString() : machine + '/', platformName, description.name(),
                  description.properties.text("CL_DRIVER_VERSION"));
}

QString machineIn(const QString& deviceId)
{
    static const QRegularExpression farId(R"(^(.+)/\d+:\d+$)");
    return farId.match(deviceId.trimmed()).captured(1);
}

void DeviceList::append(const DeviceList& other)
{
    platforms.insert(platforms.end(), other.platforms.begin(), other.platforms.end());
    problems.insert(problems.end(), other.problems.begin(), other.problems.end());
}

std::vector<Device> DeviceList::devices() const
{
    std::vector<Device> all;
    QMap<QString, int> platformsOf; // each machine counts its own
    for (std::size_t listed = 0; listed < platforms.size(); ++listed) {
        const ListedPlatform& platform = platforms[listed];
        const QString prefix = platform.machine.isEmpty() ? QString() : platform.machine + '/';
        const int number = platformsOf[platform.machine]++;
        for (int device = 0; device < std::ssize(platform.description.devices); ++device) {
            all.push_back({phrase("%1%2:%3", prefix, number, device),
                           platform.description.name(),
                           platform.description.devices[device],
                           platform.library,
                           {platform.indexInDriver, device},
                           platform.machine,
                           listed});
        }
    }
    return all;
}

QString DeviceList::noDeviceAdvice() const
{
    QString advice = "there is no OpenCL device. Install your GPU's OpenCL driver, or PoCL to run on the processor "
                     "(on Debian and Ubuntu: sudo apt install pocl-opencl-icd)";
    for (const DriverProblem& problem : problems)
        advice += phrase(". %1: %2", problem.driver, problem.message);
    for (const ListedPlatform& platform : platforms)
        advice += platform.hint().isEmpty() ? QString() : ". " + platform.hint();
    return advice;
}

QString DeviceList::missingDriverWarning(const Device& chosen) const
{
    const auto problem = std::ranges::find(problems, true, &DriverProblem::mayHideDevices);
    if (problem == problems.end())
        return {};
    return phrase("the device in use is %1; those of the driver %2 are missing, because %3", chosen.title(),
                  problem->driver, problem->message);
}

Device DeviceList::choose(const QString& choice) const
{
    const std::vector<Device> all = devices();
    if (all.empty())
        throw Failure{Status::NoDevice, noDeviceAdvice()};
    const QString wanted = choice.trimmed().toLower();
    static const QRegularExpression indices(R"(^\d+:\d+$)");
    const bool takesFirst = wanted.isEmpty() || wanted == "gpu" || wanted == "cpu";

    std::vector<Device> matches = all;
    std::erase_if(matches, [&](const Device& device) {
        if (takesFirst)
            return (wanted == "gpu" && !device.description.isGpu()) || (wanted == "cpu" && !device.description.isCpu());
        if (wanted.contains(indices))
            return device.id.section('/', -1) != wanted || device.machine != all.front().machine;
        if (!machineIn(choice).isEmpty())
            return device.id != choice.trimmed();
        // PoCL's platform name does not contain the word by which everybody knows it.
        const QString alias = device.platformName == "Portable Computing Language" ? "\npocl" : "";
        return !(device.description.title() + '\n' + device.platformName + alias).contains(wanted, Qt::CaseInsensitive);
    });
    if (matches.empty())
        throw Failure{Status::NoDevice, phrase("no device matches '%1'; the devices are %2", choice, listOf(all))};
    if (matches.size() > 1 && !takesFirst)
        throw Failure{Status::BadInput,
                      phrase("'%1' matches several devices; choose one by its number: %2", choice, listOf(matches))};
    return *std::ranges::min_element(matches, {}, rankAsDefault);
}

} // namespace kp
