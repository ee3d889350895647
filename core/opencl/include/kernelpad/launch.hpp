#pragma once

#include "buffer.hpp"

namespace kernelpad {

/// The default, `{}`, is a single task.
struct Range {
    cl::NDRange global{1};
    cl::NDRange local{}; ///< left out: the driver chooses
    cl::NDRange offset{};
    WaitList after{};
};

/// Local memory for `count` elements, as an argument.
template <class T>
cl::LocalSpaceArg localMemory(std::size_t count)
{
    return cl::Local(count * sizeof(T));
}

template <class T>
void setArgument(cl::Kernel& kernel, cl_uint index, const T& value)
{
    kernel.setArg(index, value);
}

template <class T>
void setArgument(cl::Kernel& kernel, cl_uint index, const Buffer<T>& buffer)
{
    kernel.setArg(index, buffer.get());
}

/// Sets all arguments (scalars, buffers, images, samplers, local memory) and enqueues the kernel.
template <class... Arguments>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel kernel, const Range& range, const Arguments&... arguments)
{
    [[maybe_unused]] cl_uint index = 0;
    (setArgument(kernel, index++, arguments), ...);
    cl::Event event;
    queue.enqueueNDRangeKernel(kernel, range.offset, range.global, range.local, &range.after, &event);
    return event;
}

} // namespace kernelpad
