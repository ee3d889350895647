#pragma once

#include "core/client/Runner.h"

namespace kp {

struct TestResult {
    QString file;
    Outcome outcome; ///< without contents
    double seconds = 0;
};

/// These files and the pads anywhere below these folders, in a fixed order. A source that has a pad is replaced by it.
/// Throws InputError if there is none.
QStringList findPads(const QStringList& paths);

/// Runs one pad of a suite. `model` gives the device, the time limit and the overrides. `kernel` is the one to
/// guess a launch for, if the file is a source.
TestResult runTest(Runner& runner, const QString& file, const QString& kernel, const Task& model,
                   const RunOptions& options);

} // namespace kp
