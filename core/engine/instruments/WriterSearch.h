#pragma once

#include "core/engine/instruments/Instrument.h"

namespace kp {

/// Follows who has last written one element, through sub-buffers, the script's own writes and its swaps. A swap can
/// give the element's name to other memory, so it follows that place in all memory that could get the name.
class WriterSearch {
public:
    explicit WriterSearch(PadElement element) : m_element(std::move(element)) {}

    /// Throws InputError if the pad has no such memory.
    void beginFrame(Scope& scope);
    /// As a kernel counts them: a pixel has 16.
    std::uint64_t elementBytes() const;
    /// Where the element ends in that argument's memory; 0 if it is not there. Unless `followsSwaps`, only the memory
    /// counts that has the name now.
    std::uint64_t endIn(const BoundArgument& bound, bool followsSwaps) const;
    /// Call it before a launch.
    void noteScriptWrites();
    /// `found` has the work-item and its launch.
    void noteWriter(const Resource& written, Trace found);
    /// Throws InputError, with the reason, if no work-item is the last writer.
    Trace writer();

private:
    std::uint64_t index() const;
    std::uint64_t startBytes() const;
    QString title() const;

    PadElement m_element;
    Scope* m_scope = nullptr;
    Resource* m_resource = nullptr;
    std::map<const Allocation*, Trace> m_writers; // one without a work-item stands for the script
};

} // namespace kp
