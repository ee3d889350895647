#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// What the preprocessor asks for, whether or not the files are there.
std::vector<Inclusion> inclusionsIn(const CodeRequest& request);

} // namespace kp
