#pragma once

#include "core/engine/instruments/Instrument.h"

namespace kp {

/// Sanitize's notes on who has touched each piece of a launch's memory, and on which bytes of an `undefined` buffer
/// have been written. resources/device/shadow.cl works on them.
class ShadowMemory {
public:
    /// Where the notes on an argument's memory are.
    struct Share {
        std::uint64_t flags = 0; ///< as kpx_bounds has them
        std::uint64_t firstCell = 0;
        std::uint64_t firstDefined = 0;
    };

    /// The cells of the groups' local memory come after those of the buffers.
    struct Layout {
        std::vector<Share> shares; ///< one for each argument
        std::uint64_t firstLocalCell = 0;
        std::uint64_t cellsPerGroup = 0;
        std::uint64_t groups = 0; ///< those that have cells
    };

    /// Adds to the table's gaps what does not fit.
    ShadowMemory(const DeviceState& device, CheckTable& table) : m_device(device), m_table(table) {}

    void beginFrame(Scope& scope, bool followsUndefined);
    /// Clears the cells for a launch whose local size is known.
    Layout layOut(const BoundLaunch& launch);
    // Either may be null.
    const cl::Buffer& cells() const { return m_cells; }
    const cl::Buffer& definedBytes() const { return m_defined; }

private:
    std::uint64_t pieceBytes(const BoundArgument& bound) const;
    void addBufferCells(const BoundLaunch& launch, std::uint64_t mostCells, Layout& layout);
    void addLocalCells(const BoundLaunch& launch, Layout& layout) const;
    void addDefinedBytes(const BoundLaunch& launch, Layout& layout);
    void clear(std::uint64_t cells);

    const DeviceState& m_device;
    CheckTable& m_table;
    std::uint64_t m_mostCells = 0;
    cl::Buffer m_cells;
    std::uint64_t m_cellCount = 0;
    cl::Buffer m_defined;
    std::map<const Allocation*, std::uint64_t> m_firstDefined;
};

} // namespace kp
