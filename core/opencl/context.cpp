#include <kernelpad/context.hpp>

#include <list>
#include <mutex>
#include <stdexcept>

namespace kernelpad {
namespace {

using ErrorHandler = decltype(ContextOptions::onError);

ErrorHandler* keepForever(ErrorHandler handler)
{
    // Never destroyed: a driver may still report while the process exits.
    static auto* handlers = new std::list<ErrorHandler>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return &handlers->emplace_back(std::move(handler));
}

void CL_CALLBACK reportError(const char* message, const void*, std::size_t, void* handler)
{
    (*static_cast<ErrorHandler*>(handler))(message);
}

} // namespace

cl::Context makeContext(const std::vector<cl::Device>& devices, ContextOptions options)
{
    if (devices.empty())
        throw std::invalid_argument("a context needs at least one device");
    cl_platform_id platform = nullptr;
    devices.front().getInfo(CL_DEVICE_PLATFORM, &platform);

    std::vector<cl_context_properties> list{CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform)};
    for (const auto& [key, value] : options.properties) {
        if (key != CL_CONTEXT_PLATFORM)
            list.insert(list.end(), {key, value});
    }
    list.push_back(0);
    if (!options.onError)
        return cl::Context(devices, list.data());
    return cl::Context(devices, list.data(), reportError, keepForever(std::move(options.onError)));
}

} // namespace kernelpad
