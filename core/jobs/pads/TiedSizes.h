#pragma once

#include "core/client/Runner.h"

namespace kp {

/// The pad's text with the param in the launch sizes that the code ties to it. To see which those are, the program is
/// built with another value, and guessed both ways. Nothing runs.
QString withSizesFollowing(Runner& runner, const Task& task, const QString& param, const JobControl& control);

} // namespace kp
