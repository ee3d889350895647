#pragma once

#include "core/data/Array.h"
#include "core/data/ImageFormat.h"
#include "core/pad/Pad.h"
#include "core/protocol/Devices.h"

#include <kernelpad/bindings.hpp>

namespace kp {

// Between a pad's words for images and samplers, and OpenCL's.

/// An image of a kind that is known only at run time; cl::Image itself cannot be made or copied.
struct AnyImage : cl::Image {
    AnyImage() = default;
    explicit AnyImage(cl_mem handle) : cl::Image(handle) {}
};

cl_mem_flags accessFlags(const QString& access);
cl::Sampler makeSampler(const cl::Context& context, const SamplerSpec& sampler);

/// As a pad spells them; none where the driver does not know that kind of image.
QStringList supportedFormats(const cl::Context& context, const QString& kind, const QString& access);

/// Throws InputError, with the numbers and a way out, if the device cannot have this image.
void checkImage(const cl::Context& context, const Properties& device, const QString& kind, const ImageFormat& format,
                const Extent& extent, const QString& access);

/// `backing` is the buffer under a "1d_buffer" image, and `hostMemory` goes with CL_MEM_USE_HOST_PTR.
AnyImage makeImage(const cl::Context& context, const QString& kind, const ImageFormat& format, const Extent& extent,
                   cl_mem_flags flags, void* hostMemory, const cl::Buffer& backing);

} // namespace kp
