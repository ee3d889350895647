#pragma once

#include "buffer.hpp"

namespace kernelpad {

// Images are the bindings' cl::Image2D, cl::Image3D and so on. These functions add sizes and typed transfers.

/// The formats that the context supports for a kind of image (CL_MEM_OBJECT_IMAGE2D ...) and an access.
std::vector<cl::ImageFormat> imageFormats(const cl::Context& context, cl_mem_object_type kind,
                                          cl_mem_flags access = CL_MEM_READ_WRITE);

/// The region that covers the image: unused axes are 1, and an array's layers are the last axis in use.
Coordinates imageSize(const cl::Image& image);

/// The bytes of all pixels, without padding.
std::size_t imageBytes(const cl::Image& image);

/// Reads the whole image and waits. T is a channel or a pixel.
template <class T>
std::vector<T> readImage(const cl::CommandQueue& queue, const cl::Image& image, const WaitList& after = {})
{
    const std::size_t bytes = imageBytes(image);
    if (bytes % sizeof(T) != 0)
        throw std::length_error("the image does not hold a whole number of these elements");
    std::vector<T> elements(bytes / sizeof(T));
    queue.enqueueReadImage(image, CL_TRUE, Coordinates{}, imageSize(image), 0, 0, elements.data(), &after);
    return elements;
}

/// Writes the whole image and waits.
template <class T>
void writeImage(const cl::CommandQueue& queue, const cl::Image& image, std::span<const T> elements,
                const WaitList& after = {})
{
    if (elements.size_bytes() != imageBytes(image))
        throw std::length_error("the elements do not have the size of the image");
    cl::Event done;
    queue.enqueueWriteImage(image, CL_FALSE, Coordinates{}, imageSize(image), 0, 0, elements.data(), &after, &done);
    done.wait();
}

/// A mapped image. Rows may be padded, so pixels are reached by row.
template <class T>
class ImageMapping {
public:
    ImageMapping(Mapping<std::byte> bytes, std::size_t rowBytes, std::size_t rowPitch, std::size_t slicePitch)
        : m_bytes(std::move(bytes)), m_rowBytes(rowBytes), m_rowPitch(rowPitch), m_slicePitch(slicePitch)
    {
    }

    std::span<T> row(std::size_t y, std::size_t z = 0) const
    {
        return {reinterpret_cast<T*>(m_bytes.data() + z * m_slicePitch + y * m_rowPitch), m_rowBytes / sizeof(T)};
    }

private:
    Mapping<std::byte> m_bytes;
    std::size_t m_rowBytes;
    std::size_t m_rowPitch;
    std::size_t m_slicePitch;
};

template <class T>
ImageMapping<T> mapImage(const cl::CommandQueue& queue, const cl::Image& image,
                         cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE, const WaitList& after = {})
{
    const Coordinates size = imageSize(image);
    const std::size_t rowBytes = size[0] * image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
    const bool rowsAreLayers = image.getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    std::size_t rowPitch = 0;
    std::size_t slicePitch = 0;
    void* memory = queue.enqueueMapImage(image, CL_TRUE, flags, Coordinates{}, size, &rowPitch, &slicePitch, &after);
    if (rowsAreLayers)
        rowPitch = slicePitch;
    const std::size_t bytes = (size[2] - 1) * slicePitch + (size[1] - 1) * rowPitch + rowBytes;
    return {{queue, image, {static_cast<std::byte*>(memory), bytes}}, rowBytes, rowPitch, slicePitch};
}

} // namespace kernelpad
