#pragma once

#include "core/protocol/Messages.h"

namespace kp {

GapsReply gapsIn(const GapsRequest& request);

} // namespace kp
