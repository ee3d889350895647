#pragma once

#include "bindings.hpp"

#include <span>
#include <utility>

namespace kernelpad {

/// Mapped device memory, as a span that unmaps itself and waits until that is done.
template <class T>
class Mapping {
public:
    Mapping(cl::CommandQueue queue, cl::Memory memory, std::span<T> elements)
        : m_queue(std::move(queue)), m_memory(std::move(memory)), m_elements(elements)
    {
    }
    Mapping(Mapping&& other) noexcept
        : m_queue(std::move(other.m_queue)), m_memory(std::move(other.m_memory)),
          m_elements(std::exchange(other.m_elements, {}))
    {
    }
    Mapping& operator=(Mapping&&) = delete;
    ~Mapping()
    {
        // The C calls, since a destructor must not throw.
        cl::Event done;
        if (data() && clEnqueueUnmapMemObject(m_queue(), m_memory(), data(), 0, nullptr, &done()) == CL_SUCCESS)
            clWaitForEvents(1, &done());
    }

    std::span<T> span() const { return m_elements; }
    T* data() const { return m_elements.data(); }
    std::size_t size() const { return m_elements.size(); }
    T* begin() const { return data(); }
    T* end() const { return data() + size(); }
    T& operator[](std::size_t index) const { return m_elements[index]; }

private:
    cl::CommandQueue m_queue;
    cl::Memory m_memory;
    std::span<T> m_elements;
};

} // namespace kernelpad
