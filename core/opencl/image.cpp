#include <kernelpad/image.hpp>

#include <algorithm>

namespace kernelpad {

std::vector<cl::ImageFormat> imageFormats(const cl::Context& context, cl_mem_object_type kind, cl_mem_flags access)
{
    std::vector<cl::ImageFormat> formats;
    context.getSupportedImageFormats(access, kind, &formats);
    return formats;
}

Coordinates imageSize(const cl::Image& image)
{
    const std::size_t width = image.getImageInfo<CL_IMAGE_WIDTH>();
    switch (image.getInfo<CL_MEM_TYPE>()) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return {width, image.getImageInfo<CL_IMAGE_ARRAY_SIZE>(), 1};
    case CL_MEM_OBJECT_IMAGE2D:
        return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), image.getImageInfo<CL_IMAGE_ARRAY_SIZE>()};
    case CL_MEM_OBJECT_IMAGE3D:
        return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), image.getImageInfo<CL_IMAGE_DEPTH>()};
    default:
        return {width, 1, 1};
    }
}

std::size_t imageBytes(const cl::Image& image)
{
    const Coordinates size = imageSize(image);
    return size[0] * size[1] * size[2] * image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
}

} // namespace kernelpad
