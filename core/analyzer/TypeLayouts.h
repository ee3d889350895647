#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// The layouts of the named types, as libclang has them. The client has the device's compiler confirm them.
TypesReply findLayouts(const TypesRequest& request);

} // namespace kp
