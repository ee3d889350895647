#include <kernelpad/properties.hpp>

#include "property_table.hpp"
#include "words.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>
#include <iomanip>

namespace kernelpad {
namespace {

using Answer = std::string; // the driver's bytes
using Query = std::function<cl_int(cl_uint id, std::size_t size, void* value, std::size_t* needed)>;

struct Decoded {
    PropertyValue value;
    std::string text;
};

template <class T>
std::vector<T> itemsOf(const Answer& answer)
{
    // NOLINTBEGIN(bugprone-sizeof-expression): a handle is a pointer
    std::vector<T> items(answer.size() / sizeof(T));
    std::copy_n(answer.data(), items.size() * sizeof(T), reinterpret_cast<char*>(items.data()));
    // NOLINTEND(bugprone-sizeof-expression)
    return items;
}

template <class T>
T firstOf(const Answer& answer)
{
    const auto items = itemsOf<T>(answer);
    return items.empty() ? T{} : items.front();
}

std::string textOf(const Answer& answer)
{
    return answer.substr(0, answer.find('\0'));
}

template <class... Numbers>
std::string printed(const char* format, Numbers... numbers)
{
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), format, static_cast<unsigned long long>(numbers)...);
    return text.data();
}

std::string versionText(cl_version version)
{
    return printed("%llu.%llu.%llu", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version), CL_VERSION_PATCH(version));
}

std::string bytesText(std::uint64_t bytes)
{
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    std::size_t unit = 0;
    auto amount = static_cast<double>(bytes);
    for (; amount >= 1024; ++unit)
        amount /= 1024;
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::setprecision(4) << amount << ' ' << units.at(unit);
    return text.str();
}

Decoded asText(const std::string& text)
{
    return {text, text};
}

Decoded asList(const std::vector<std::string>& entries)
{
    return {entries, joinWords(entries, ", ")};
}

template <class T>
Decoded asNumbers(const Answer& answer, const std::function<std::string(std::uint64_t)>& show)
{
    std::vector<std::uint64_t> numbers;
    std::vector<std::string> texts;
    for (const T item : itemsOf<T>(answer)) {
        numbers.push_back(item);
        texts.push_back(show(item));
    }
    return {numbers, joinWords(texts, ", ")};
}

template <class T, class Show>
Decoded asEntries(const Answer& answer, Show show)
{
    std::vector<std::string> entries;
    for (const T& item : itemsOf<T>(answer))
        entries.push_back(show(item));
    return asList(entries);
}

Decoded asIdentifier(const Answer& answer)
{
    std::string text;
    for (std::size_t index = 0; index < answer.size(); ++index) {
        const bool startsGroup = answer.size() == CL_UUID_SIZE_KHR && index >= 4 && index <= 10 && index % 2 == 0;
        text += printed(startsGroup ? "-%02llx" : "%02llx", static_cast<unsigned char>(answer[index]));
    }
    return asText(text);
}

Decoded asDotProductAcceleration(const Answer& answer)
{
    constexpr std::array kinds{"signed",          "unsigned", "mixed", "saturating signed", "saturating unsigned",
                               "saturating mixed"};
    const auto flags = firstOf<std::array<cl_bool, kinds.size()>>(answer);
    std::vector<std::string> accelerated;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (flags[index])
            accelerated.emplace_back(kinds[index]);
    }
    return asList(accelerated);
}

Decoded decode(const PropertyRow& row, const Answer& answer)
{
    const std::uint64_t number = answer.size() >= 8 ? firstOf<cl_ulong>(answer) : firstOf<cl_uint>(answer);
    const auto decimal = [](std::uint64_t value) { return std::to_string(value); };
    const auto constant = [&](std::uint64_t value) {
        return value == 0 ? "none" : name(row.family, static_cast<cl_long>(value));
    };
    switch (row.form) {
    case Form::Text:
        return asText(textOf(answer));
    case Form::Words:
    case Form::SemicolonWords:
        return {textOf(answer), joinWords(splitWords(textOf(answer), row.form == Form::Words ? ' ' : ';'), ", ")};
    case Form::Boolean:
        return {number != 0, number ? "yes" : "no"};
    case Form::Count:
        return {number, decimal(number)};
    case Form::Hexadecimal:
        return {number, printed("0x%llx", number)};
    case Form::Bytes:
        return {number, bytesText(number)};
    case Form::Bits:
        return {number, decimal(number) + " bits"};
    case Form::Megahertz:
        return {number, decimal(number) + " MHz"};
    case Form::Nanoseconds:
        return {number, decimal(number) + " ns"};
    case Form::Pixels:
        return {number, decimal(number) + " pixels"};
    case Form::Version:
        return {number, versionText(static_cast<cl_version>(number))};
    case Form::NamedVersions:
        return asEntries<cl_name_version>(answer, [](const cl_name_version& item) {
            return textOf({item.name, sizeof item.name}) + ' ' + versionText(item.version);
        });
    case Form::Sizes:
        return asNumbers<std::size_t>(answer, decimal);
    case Form::Counts:
        return asNumbers<cl_uint>(answer, decimal);
    case Form::Constant:
        return {number, constant(number)};
    case Form::Constants:
        return asNumbers<cl_uint>(answer, constant);
    case Form::WideConstants:
        return asNumbers<std::uintptr_t>(answer, constant);
    case Form::Identifier:
        return asIdentifier(answer);
    case Form::PciAddress: {
        const auto pci = firstOf<cl_device_pci_bus_info_khr>(answer);
        return asText(
            printed("%04llx:%02llx:%02llx.%llx", pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function));
    }
    case Form::AmdTopology: {
        // A type, padding, and then bus, device and function in the last three bytes.
        const auto bytes = firstOf<std::array<unsigned char, 24>>(answer);
        return asText(printed("%02llx:%02llx.%llx", bytes[21], bytes[22], bytes[23]));
    }
    case Form::DotProductAcceleration:
        return asDotProductAcceleration(answer);
    case Form::QueueFamilies:
        return asEntries<cl_queue_family_properties_intel>(answer, [](const cl_queue_family_properties_intel& item) {
            return textOf({item.name, sizeof item.name}) + printed(" (%llu queues)", item.count);
        });
    case Form::PlatformHandle:
        return asText(cl::Platform(firstOf<cl_platform_id>(answer)).getInfo<CL_PLATFORM_NAME>());
    case Form::DeviceHandle:
        return asText(number ? cl::Device(firstOf<cl_device_id>(answer), true).getInfo<CL_DEVICE_NAME>() : "");
    }
    return {};
}

cl_int ask(const Query& query, cl_uint id, Answer& answer)
{
    std::size_t size = 0;
    const cl_int code = query(id, 0, nullptr, &size);
    if (code != CL_SUCCESS)
        return code;
    answer.assign(size, '\0');
    return size == 0 ? CL_SUCCESS : query(id, size, answer.data(), nullptr);
}

std::vector<Property> collect(std::span<const PropertyGroup> table, const Query& query, cl_uint versionId,
                              cl_uint extensionsId)
{
    const auto wordsOf = [&](cl_uint id) {
        Answer answer;
        ask(query, id, answer);
        return splitWords(textOf(answer));
    };
    const auto versionWords = wordsOf(versionId); // "OpenCL 3.0 ..."
    const std::string version = versionWords.size() > 1 ? versionWords[1] : "1.0";
    const auto extensions = wordsOf(extensionsId);
    const auto isMet = [&](const std::string& need) {
        return need.starts_with("cl_") ? std::ranges::find(extensions, need) != extensions.end() : version >= need;
    };

    std::vector<Property> all;
    for (const PropertyGroup& group : table) {
        for (const PropertyRow& row : group.rows) {
            const auto needs = splitWords(row.needs);
            if (!needs.empty() && std::ranges::none_of(needs, isMet))
                continue;
            Answer answer;
            const cl_int code = ask(query, row.id, answer);
            Decoded decoded = code == CL_SUCCESS ? decode(row, answer)
                                                 : Decoded{{}, "the driver did not answer (" + errorName(code) + ")"};
            all.push_back({row.name, group.title, row.label, std::move(decoded.value),
                           decoded.text.empty() ? "none" : decoded.text});
        }
    }
    return all;
}

} // namespace

std::vector<Property> properties(const cl::Platform& platform)
{
    return collect(platformPropertyTable(), std::bind_front(clGetPlatformInfo, platform()), CL_PLATFORM_VERSION,
                   CL_PLATFORM_EXTENSIONS);
}

std::vector<Property> properties(const cl::Device& device)
{
    return collect(devicePropertyTable(), std::bind_front(clGetDeviceInfo, device()), CL_DEVICE_VERSION,
                   CL_DEVICE_EXTENSIONS);
}

const Property* findProperty(const std::vector<Property>& properties, std::string_view name)
{
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

} // namespace kernelpad
