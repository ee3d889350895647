// The entries by which the ICD loader puts the layer between a program and its drivers.

#include "core/capture/Layer.h"

#include "core/capture/Session.h"

#include <algorithm>
#include <dlfcn.h>
#include <pthread.h>

namespace kp::capture {
namespace {

constexpr cl_uint layerApiVersionQuery = 0x4240;
constexpr cl_uint layerNameQuery = 0x4241;
constexpr cl_uint entryCount = sizeof(Dispatch) / sizeof(void*);

Dispatch hooks{};

/// Programs close the loader and open it again, and would then find the layer with a table of dead functions.
void pinLoader()
{
    Dl_info loader{};
    if (dladdr(reinterpret_cast<void*>(driver.clGetPlatformIDs), &loader))
        dlopen(loader.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

cl_int start(cl_uint count, const Dispatch* next, cl_uint* ownCount, const Dispatch** own)
{
    if (!next || !ownCount || !own)
        return CL_INVALID_VALUE;
    // A second loader in the process goes without the layer, since there is only one `driver`.
    static std::atomic<bool> hasStarted = false;
    bool hasJoined = false;
    quietly([&] { hasJoined = !hasStarted.exchange(true) && joinSession(); });
    if (!hasJoined)
        return CL_INVALID_OPERATION;

    std::memcpy(&driver, next, std::min(count, entryCount) * sizeof(void*));
    hooks = driver;
    pinLoader();
    const auto unlock = [] { stateMutex.unlock(); };
    pthread_atfork([] { stateMutex.lock(); }, unlock, unlock);
    hookPrograms(hooks);
    hookKernels(hooks);
    hookQueues(hooks);
    hookLaunches(hooks);
    if (board().maySave)
        hookMemories(hooks);
    *ownCount = std::min(count, entryCount);
    *own = &hooks;
    return CL_SUCCESS;
}

} // namespace
} // namespace kp::capture

#pragma GCC visibility push(default)
extern "C" {

cl_int clGetLayerInfo(cl_uint question, std::size_t room, void* value, std::size_t* needed)
{
    using namespace kp::capture;
    constexpr cl_uint version = 100;
    constexpr std::string_view name = "Kernelpad capture";
    if (question == layerApiVersionQuery)
        return answerWith(&version, sizeof version, room, value, needed);
    return question == layerNameQuery ? answerWith(name.data(), name.size() + 1, room, value, needed)
                                      : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* ownCount, const cl_icd_dispatch** own)
{
    return kp::capture::start(count, next, ownCount, own);
}

// ocl-icd 2.3.5 skips a layer without these two.
cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch* next, cl_uint* ownCount,
                                 const cl_icd_dispatch** own, const cl_ulong* /*properties*/)
{
    return kp::capture::start(count, next, ownCount, own);
}

cl_int clDeinitLayer()
{
    return CL_SUCCESS;
}
}
#pragma GCC visibility pop
