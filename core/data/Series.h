#pragma once

#include "core/data/Array.h"

#include <cmath>
#include <stop_token>

namespace kp {

// What plots are made of: any number of elements, reduced to about as many points as a screen has pixels.

struct Interval {
    double low = INFINITY;
    double high = -INFINITY;

    bool isEmpty() const { return low > high; }
    /// Which of `count` equal parts has the value; the last one includes `high`.
    std::size_t partOf(double value, std::size_t count) const;
};

/// How many values of the leaf lie in each equal part of the range.
std::vector<std::uint64_t> histogram(const Array& array, std::size_t leaf, Interval range, std::size_t bins,
                                     const std::stop_token& stop = {});

/// The range of the finite values in any run of elements, at a cost that hardly depends on its length.
class Envelope {
public:
    /// Elements whose byte in `presence` is 0 are left out; a null one leaves out none. Incomplete if it was stopped.
    Envelope(Array array, std::size_t leaf, Array presence = {}, const std::stop_token& stop = {});

    std::size_t leaf() const { return m_leaf; }
    Interval between(std::uint64_t first, std::uint64_t end) const;

private:
    Interval scan(std::uint64_t first, std::uint64_t end) const;

    Array m_array;
    std::size_t m_leaf;
    Array m_presence;
    std::vector<Interval> m_blocks;
};

/// The elements whose byte in `presence` is not 0, as a flat array; all if that is null.
Array presentElements(const Array& array, const Array& presence);

inline bool isPresent(const Array& presence, std::uint64_t index)
{
    return presence.isNull() || presence.data()[index] != std::byte{};
}

} // namespace kp
