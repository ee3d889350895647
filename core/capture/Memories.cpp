#include "core/capture/Memories.h"

#include "core/capture/Layer.h"

namespace kp::capture {
namespace {

template <class Handle>
struct Live {
};

template <auto Function, class Handle, class... Arguments>
Handle creating(Arguments... arguments)
{
    Handle handle = (driver.*Function)(arguments...);
    if (handle)
        quietly([&] { Registry<Live<Handle>>::add(handle, std::make_shared<Live<Handle>>()); });
    return handle;
}

template <auto... Functions>
void hookCreation(Dispatch& table)
{
    ((table.*Functions = creating<Functions>), ...);
}

} // namespace

bool isLiveMemory(const void* handle)
{
    return Registry<Live<cl_mem>>::find(handle) != nullptr;
}

bool isLiveSampler(const void* handle)
{
    return Registry<Live<cl_sampler>>::find(handle) != nullptr;
}

void hookMemories(Dispatch& table)
{
    hookCreation<&Dispatch::clCreateBuffer, &Dispatch::clCreateBufferWithProperties, &Dispatch::clCreateSubBuffer,
                 &Dispatch::clCreateImage, &Dispatch::clCreateImageWithProperties, &Dispatch::clCreateImage2D,
                 &Dispatch::clCreateImage3D, &Dispatch::clCreatePipe, &Dispatch::clCreateFromGLBuffer,
                 &Dispatch::clCreateFromGLTexture, &Dispatch::clCreateFromGLTexture2D,
                 &Dispatch::clCreateFromGLTexture3D, &Dispatch::clCreateFromGLRenderbuffer, &Dispatch::clCreateSampler,
                 &Dispatch::clCreateSamplerWithProperties>(table);
    table.clRetainMemObject = Registry<Live<cl_mem>>::retaining<&Dispatch::clRetainMemObject>;
    table.clReleaseMemObject = Registry<Live<cl_mem>>::releasing<&Dispatch::clReleaseMemObject>;
    table.clRetainSampler = Registry<Live<cl_sampler>>::retaining<&Dispatch::clRetainSampler>;
    table.clReleaseSampler = Registry<Live<cl_sampler>>::releasing<&Dispatch::clReleaseSampler>;
}

} // namespace kp::capture
