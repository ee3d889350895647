#include "core/engine/ImageSupport.h"

#include <kernelpad/image.hpp>
#include <kernelpad/names.hpp>

namespace kp {
namespace {

using kernelpad::Enumeration;

cl_uint constantNamed(Enumeration family, const QString& name)
{
    return static_cast<cl_uint>(kernelpad::valueNamed(family, name.toStdString()).value());
}

cl_mem_object_type objectType(const QString& kind)
{
    return constantNamed(Enumeration::MemoryObjectType, "CL_MEM_OBJECT_IMAGE" + kind.toUpper());
}

/// The property that limits each axis.
std::vector<const char*> sizeLimits(const QString& kind)
{
    if (kind == "3d")
        return {"CL_DEVICE_IMAGE3D_MAX_WIDTH", "CL_DEVICE_IMAGE3D_MAX_HEIGHT", "CL_DEVICE_IMAGE3D_MAX_DEPTH"};
    if (kind == "1d_buffer")
        return {"CL_DEVICE_IMAGE_MAX_BUFFER_SIZE"};
    std::vector<const char*> limits{"CL_DEVICE_IMAGE2D_MAX_WIDTH"};
    if (kind.startsWith("2d"))
        limits.push_back("CL_DEVICE_IMAGE2D_MAX_HEIGHT");
    if (kind.endsWith("array"))
        limits.push_back("CL_DEVICE_IMAGE_MAX_ARRAY_SIZE");
    return limits;
}

} // namespace

cl_mem_flags accessFlags(const QString& access)
{
    return constantNamed(Enumeration::MemoryFlags, "CL_MEM_" + access.toUpper());
}

cl::Sampler makeSampler(const cl::Context& context, const SamplerSpec& sampler)
{
    return {context, sampler.normalized,
            constantNamed(Enumeration::AddressingMode, "CL_ADDRESS_" + sampler.address.toUpper()),
            constantNamed(Enumeration::FilterMode, "CL_FILTER_" + sampler.filter.toUpper())};
}

QStringList supportedFormats(const cl::Context& context, const QString& kind, const QString& access)
{
    const auto word = [](Enumeration family, cl_uint value) {
        return toText(kernelpad::name(family, value)).remove("CL_");
    };
    QStringList formats;
    try {
        for (const cl::ImageFormat& format : kernelpad::imageFormats(context, objectType(kind), accessFlags(access)))
            formats.append(word(Enumeration::ChannelOrder, format.image_channel_order) + ' ' +
                           word(Enumeration::ChannelType, format.image_channel_data_type).toLower());
    } catch (const cl::Error& error) {
        if (error.err() != CL_INVALID_VALUE)
            throw;
    }
    formats.removeDuplicates();
    return formats;
}

void checkImage(const cl::Context& context, const Properties& device, const QString& kind, const ImageFormat& format,
                const Extent& extent, const QString& access)
{
    if (!device.number("CL_DEVICE_IMAGE_SUPPORT"))
        throw InputError("this device has no images; use a buffer, or another device");
    const std::vector<const char*> limits = sizeLimits(kind);
    for (std::size_t axis = 0; axis < limits.size(); ++axis) {
        if (extent.axes[axis] > device.number(limits[axis])) {
            throw InputError(phrase("its size is %1, but this device's %2 images have a %3 of at most %4", extent, kind,
                                    std::array{"width", "height", "depth"}[axis], device.number(limits[axis])));
        }
    }
    const QStringList formats = supportedFormats(context, kind, access);
    if (formats.contains(format.text()))
        return;
    QStringList near = formats;
    near.removeIf([&](const QString& other) { return !other.endsWith(' ' + format.type); });
    const QString wayOut = supportedFormats(context, kind, "read_only").contains(format.text())
                               ? "it has that format with access = \"read_only\""
                           : near.isEmpty() ? "'kernelpad devices --all' lists its formats"
                                            : "it has " + near.join(", ");
    throw InputError(
        phrase("this device has no %1 %2 image of the format %3; %4", access, kind, format.text(), wayOut));
}

AnyImage makeImage(const cl::Context& context, const QString& kind, const ImageFormat& format, const Extent& extent,
                   cl_mem_flags flags, void* hostMemory, const cl::Buffer& backing)
{
    const cl::ImageFormat channels(constantNamed(Enumeration::ChannelOrder, "CL_" + format.order),
                                   constantNamed(Enumeration::ChannelType, "CL_" + format.type.toUpper()));
    cl_image_desc description{};
    description.image_type = objectType(kind);
    description.image_width = extent.width();
    description.image_height = kind.startsWith("1d") ? 0 : extent.height();
    description.image_depth = kind == "3d" ? extent.depth() : 0;
    description.image_array_size = kind.endsWith("array") ? extent.axes[extent.dimensions - 1] : 0;
    description.buffer = backing();
    cl_int code = CL_SUCCESS;
    cl_mem handle = clCreateImage(context(), flags, &channels, &description, hostMemory, &code);
    if (code != CL_SUCCESS)
        throw cl::Error(code, "clCreateImage");
    return AnyImage(handle);
}

} // namespace kp
