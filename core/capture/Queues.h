#pragma once

#include "core/capture/Board.h"
#include "core/capture/Layer.h"

#include <optional>

namespace kp::capture {

// Every queue has profiling, unseen by the program. Its commands' events are looked at now and then, and whenever the
// program has waited: a callback or a wait for each would cost more than a small launch.

struct PendingCommand {
    cl_event event = nullptr; ///< this holds a reference
    /// Is posted with the times. Without it, the event only tells when `kept` may go.
    std::optional<Record> record;
    std::shared_ptr<void> kept;
};

void watch(cl_command_queue queue, PendingCommand command);

/// Makes an event that the program is given answer for a launch. It takes a reference to that launch's.
void standIn(cl_event given, cl_event launch);

} // namespace kp::capture
