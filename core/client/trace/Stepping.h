#pragma once

#include "core/client/trace/Recording.h"

namespace kp {

// Ways from one position of a recording to another. None of them leaves it.

enum class Direction { Backwards = -1, Forwards = 1 };

std::size_t stepInto(const Recording& recording, std::size_t position, Direction direction);
std::size_t stepOver(const Recording& recording, std::size_t position, Direction direction);
std::size_t stepOut(const Recording& recording, std::size_t position, Direction direction);
/// The nearest of these steps, which are in their order, that lies in that direction.
std::optional<std::size_t> nextAmong(const std::vector<std::uint32_t>& steps, std::size_t position,
                                     Direction direction);

/// The site at which a breakpoint on that line stops: its first statement, or the condition of a loop. A line without
/// any stands for the next of its function that has one.
std::optional<std::uint32_t> siteForLine(const Recording& recording, const Place& line);
/// The last site that begins at that place or before it.
std::optional<std::uint32_t> siteAround(const Recording& recording, const Place& place);

/// The steps that are under way at a position, from the innermost to the kernel's. At the end, it is the last step.
std::vector<std::size_t> callStackAt(const Recording& recording, std::size_t position);

/// Where another work-item of the same program is in the same calls and the same passes of their loops. If it never
/// is, where it is next.
std::size_t samePlaceIn(const Recording& other, const Recording& recording, std::size_t position);

} // namespace kp
