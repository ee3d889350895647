#pragma once

#include "core/client/trace/Recording.h"
#include "core/client/trace/TracedValue.h"

namespace kp {

// What a recording says of values.

/// A variable that a step has assigned, or an element that it has stored to, with its value afterwards.
struct Assigned {
    enum class Kind { Argument, Variable, PadMemory, SharedMemory };

    Kind kind = Kind::Variable;
    QString name;
    std::int64_t element = 0; ///< in memory
    QString member;           ///< "pos.x", if only that part of the element, or of a large variable, was written
    QString title;            ///< "o[7].pos.x"
    TracedValue value;
};

struct StepFault {
    Finding::Kind kind = Finding::Kind::OutOfBounds;
    Place place;
    QString buffer;
    std::optional<std::int64_t> element;
    QString message;
};

/// Nothing for one whose values are not recorded, as for all that work-items share.
std::optional<TracedValue> valueAt(const Recording& recording, int variable, std::uint32_t time);
/// Those that can be named at a site, in the order of their declarations.
std::vector<int> variablesAt(const Recording& recording, std::uint32_t site);
/// The last change of any of these bytes before that time. It has no step if it was a declaration without a value, or
/// the launch itself.
std::optional<Recording::Effect> lastChange(const Recording& recording, int variable, std::size_t offset,
                                            std::size_t sizeBytes, std::uint32_t time);

std::vector<Assigned> assignedBy(const Recording& recording, std::size_t step);
StepFault faultAt(const Recording& recording, std::uint32_t time);
std::vector<StepFault> faultsOf(const Recording& recording, std::size_t step);

/// As it was at the barrier with that index. Empty if the room for snapshots was used up.
std::vector<MemoryResult> localMemoryAt(const Recording& recording, std::size_t barrier);

} // namespace kp
