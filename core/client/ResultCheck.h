#pragma once

#include "core/protocol/Messages.h"

namespace kp {

// A result may come from a damaged engine or from another machine. These throw Failure unless its parts fit together,
// so that no reader needs to doubt an index or a size.

void requireSoundArrays(const RunResult& result);
/// That, and that it answers the request.
void requireSoundResult(const RunResult& result, const RunRequest& request, const Pad& pad);

} // namespace kp
