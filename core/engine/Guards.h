#pragma once

#include "core/data/Array.h"

#include <kernelpad/bindings.hpp>

namespace kp {

/// Bytes before and after a buffer that no kernel should write. Each zone has a pattern of its own: with a shared
/// one, a copy that overruns both its source and its target would go unseen.
class Guards {
public:
    /// Byte offsets from the start of the buffer, so negative before it.
    struct Damage {
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    /// `zoneBytes` of the padded buffer lie on each side of the data. Writes the patterns.
    Guards(const cl::CommandQueue& queue, cl::Buffer padded, std::size_t zoneBytes, std::size_t dataBytes);

    /// Waits for the queue. What it finds it repairs, so that a later launch is not blamed.
    std::vector<Damage> inspect(const cl::CommandQueue& queue) const;

private:
    struct Zone {
        std::size_t offset;
        Array pattern;
    };

    void write(const cl::CommandQueue& queue, const Zone& zone) const;

    cl::Buffer m_padded;
    std::vector<Zone> m_zones;
};

} // namespace kp
