#include "core/engine/Probe.h"

#include "core/engine/ImageSupport.h"
#include "core/protocol/system/Loading.h"

#include <kernelpad/context.hpp>
#include <kernelpad/devices.hpp>

namespace kp {
namespace {

struct PropertyToValue {
    Value operator()(std::monostate) const { return {}; }
    Value operator()(bool truth) const { return Value::ofBoolean(truth); }
    Value operator()(std::uint64_t number) const { return Value::ofNumber(number); }
    Value operator()(const std::string& text) const { return Value::ofText(toText(text)); }

    template <class T>
    Value operator()(const std::vector<T>& items) const
    {
        Value list = Value::ofList({});
        for (const T& item : items)
            list.items.push_back((*this)(item));
        return list;
    }
};

Properties fromLibrary(const std::vector<kernelpad::Property>& all)
{
    Properties properties;
    for (const kernelpad::Property& row : all)
        properties.rows.push_back({toText(row.name), toText(row.group), toText(row.label),
                                   std::visit(PropertyToValue(), row.value), toText(row.text)});
    return properties;
}

std::vector<ImageFormatSet> allImageFormats(const cl::Device& device)
{
    std::vector<ImageFormatSet> sets;
    try {
        const cl::Context context = kernelpad::makeContext({device});
        for (const QString& kind : choices::imageKind) {
            for (const QString& access : choices::access)
                sets.push_back({kind, access, supportedFormats(context, kind, access)});
        }
    } catch (const cl::Error&) {
        return {}; // a device that gives no context still has its properties
    }
    return sets;
}

} // namespace

ProbeReply probe(const ProbeRequest& request)
{
    ProbeReply reply{loadDriverLibrary(request.library)};
    for (const kernelpad::PlatformInfo& platform : kernelpad::listPlatforms()) {
        reply.platforms.push_back({fromLibrary(platform.properties)});
        for (const kernelpad::DeviceInfo& info : platform.devices) {
            DeviceDescription device{fromLibrary(info.properties)};
            if (request.wantsImageFormats && device.properties.number("CL_DEVICE_IMAGE_SUPPORT"))
                device.imageFormats = allImageFormats(info.device);
            reply.platforms.back().devices.push_back(std::move(device));
        }
    }
    if (reply.platforms.empty())
        throw Failure{Status::NoDevice,
                      "it loads, but gives no OpenCL platform; its hardware or kernel module may be missing"};
    return reply;
}

DeviceDescription describeDevice(const cl::Device& device)
{
    return {fromLibrary(kernelpad::properties(device))};
}

} // namespace kp
