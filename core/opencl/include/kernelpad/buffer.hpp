#pragma once

#include "event.hpp"
#include "mapping.hpp"

#include <array>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace kernelpad {

/// x, y and z, in elements or pixels.
using Coordinates = std::array<std::size_t, 3>;

/// Where a rectangle starts in a buffer that holds rows of `width` elements and slices of `height` rows.
struct RectanglePlace {
    Coordinates origin{};
    std::size_t width = 0;
    std::size_t height = 0; ///< 0: that of the rectangle
};

/// A cl::Buffer whose sizes and offsets count elements of T. Flags are OpenCL's: add CL_MEM_ALLOC_HOST_PTR for
/// pinned memory. Commands that return an event do not block, and host memory must outlive them.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>, "a buffer's elements are copied as bytes");

public:
    Buffer(const cl::Context& context, std::size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE)
        : Buffer(cl::Buffer(context, flags, bytes(count)))
    {
    }
    /// Starts with a copy of the elements.
    Buffer(const cl::Context& context, std::span<const T> elements, cl_mem_flags flags = CL_MEM_READ_WRITE)
        : Buffer(
              cl::Buffer(context, flags | CL_MEM_COPY_HOST_PTR, elements.size_bytes(), const_cast<T*>(elements.data())))
    {
    }
    explicit Buffer(cl::Buffer buffer)
        : m_buffer(std::move(buffer)), m_size(m_buffer.getInfo<CL_MEM_SIZE>() / sizeof(T))
    {
    }
    /// Uses the caller's memory, which must outlive the buffer.
    static Buffer overHostMemory(const cl::Context& context, std::span<T> memory,
                                 cl_mem_flags flags = CL_MEM_READ_WRITE)
    {
        return Buffer(cl::Buffer(context, flags | CL_MEM_USE_HOST_PTR, memory.size_bytes(), memory.data()));
    }

    const cl::Buffer& get() const { return m_buffer; }
    operator const cl::Buffer&() const { return m_buffer; }
    std::size_t size() const { return m_size; }

    /// The offset in bytes must be a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN / 8. Flags of 0 are the parent's.
    Buffer subBuffer(std::size_t offset, std::size_t count, cl_mem_flags flags = 0) const
    {
        const cl_buffer_region region{bytes(offset), bytes(count)};
        return Buffer(cl::Buffer(m_buffer).createSubBuffer(flags, CL_BUFFER_CREATE_TYPE_REGION, &region));
    }

    std::vector<T> read(const cl::CommandQueue& queue) const
    {
        std::vector<T> elements(m_size);
        read(queue, elements);
        return elements;
    }
    void read(const cl::CommandQueue& queue, std::span<T> to, std::size_t offset = 0, const WaitList& after = {}) const
    {
        readAsync(queue, to, offset, after).wait();
    }
    cl::Event readAsync(const cl::CommandQueue& queue, std::span<T> to, std::size_t offset = 0,
                        const WaitList& after = {}) const
    {
        cl::Event event;
        queue.enqueueReadBuffer(m_buffer, CL_FALSE, bytes(offset), to.size_bytes(), to.data(), &after, &event);
        return event;
    }

    void write(const cl::CommandQueue& queue, std::span<const T> from, std::size_t offset = 0,
               const WaitList& after = {}) const
    {
        writeAsync(queue, from, offset, after).wait();
    }
    cl::Event writeAsync(const cl::CommandQueue& queue, std::span<const T> from, std::size_t offset = 0,
                         const WaitList& after = {}) const
    {
        cl::Event event;
        queue.enqueueWriteBuffer(m_buffer, CL_FALSE, bytes(offset), from.size_bytes(), from.data(), &after, &event);
        return event;
    }

    cl::Event fill(const cl::CommandQueue& queue, const T& value) const { return fill(queue, value, 0, m_size); }
    cl::Event fill(const cl::CommandQueue& queue, const T& value, std::size_t offset, std::size_t count,
                   const WaitList& after = {}) const
    {
        static_assert(sizeof(T) <= 128 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                      "OpenCL fills with patterns of 1, 2, 4 ... 128 bytes only");
        cl::Event event;
        queue.enqueueFillBuffer(m_buffer, value, bytes(offset), bytes(count), &after, &event);
        return event;
    }

    cl::Event copyTo(const cl::CommandQueue& queue, const Buffer& to) const { return copyTo(queue, to, 0, 0, m_size); }
    cl::Event copyTo(const cl::CommandQueue& queue, const Buffer& to, std::size_t fromOffset, std::size_t toOffset,
                     std::size_t count, const WaitList& after = {}) const
    {
        cl::Event event;
        queue.enqueueCopyBuffer(m_buffer, to.m_buffer, bytes(fromOffset), bytes(toOffset), bytes(count), &after,
                                &event);
        return event;
    }
    cl::Event copyRectangleTo(const cl::CommandQueue& queue, const Buffer& to, const RectanglePlace& source,
                              const RectanglePlace& target, const Coordinates& size, const WaitList& after = {}) const
    {
        const auto inBytes = [](const Coordinates& at) { return Coordinates{bytes(at[0]), at[1], at[2]}; };
        cl::Event event;
        queue.enqueueCopyBufferRect(m_buffer, to.m_buffer, inBytes(source.origin), inBytes(target.origin),
                                    inBytes(size), bytes(source.width), bytes(source.width) * source.height,
                                    bytes(target.width), bytes(target.width) * target.height, &after, &event);
        return event;
    }

    Mapping<T> map(const cl::CommandQueue& queue, cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE) const
    {
        return map(queue, flags, 0, m_size);
    }
    Mapping<T> map(const cl::CommandQueue& queue, cl_map_flags flags, std::size_t offset, std::size_t count,
                   const WaitList& after = {}) const
    {
        void* memory = queue.enqueueMapBuffer(m_buffer, CL_TRUE, flags, bytes(offset), bytes(count), &after);
        return {queue, m_buffer, {static_cast<T*>(memory), count}};
    }

private:
    static std::size_t bytes(std::size_t count)
    {
        if (count > std::numeric_limits<std::size_t>::max() / sizeof(T))
            throw std::length_error("a buffer's size or offset does not fit in size_t");
        return count * sizeof(T);
    }

    cl::Buffer m_buffer;
    std::size_t m_size;
};

} // namespace kernelpad
