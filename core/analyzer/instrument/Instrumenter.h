#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// Rewrites a program for a run in the request's mode. Throws InputError, with the reason, for one that it cannot.
InstrumentReply instrument(const InstrumentRequest& request);

} // namespace kp
