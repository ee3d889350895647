#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Runs the pad twice more, and gives those of the memories whose bytes were not the same each time, counting the
/// contents in `first`. Nothing if a run fails.
std::optional<QStringList> varyingMemories(Runner& runner, const Task& task, RunOptions options, const RunResult& first,
                                           const QStringList& memories, const JobControl& control);

/// Adds to the message of each exact check that has failed whether the output varies from run to run. That tells a
/// race, or a sum by atomics, from a wrong result.
void explainExactChecks(Runner& runner, const Task& task, const RunOptions& options, const Pad& pad, RunResult& result,
                        const JobControl& control);

} // namespace kp
