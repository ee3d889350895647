#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Runs the pad twice. In the result, which is that of an ordinary run, the named buffer or image has a `presence` that
/// is 0 for the elements that nothing wrote.
Outcome mapUnwritten(Runner& runner, const Task& task, const QString& name, const JobControl& control);

} // namespace kp
