#pragma once

#include "core/client/Runner.h"

namespace kp {

struct TestResult {
    QString file;
    Outcome outcome; ///< without contents
    double seconds = 0;
};

/// The pads among these files and anywhere below these folders, in a fixed order. Throws InputError if there is none.
QStringList findPads(const QStringList& paths);

/// Runs one pad of a suite. `model` gives the device, the time limit and the overrides.
TestResult runTest(Runner& runner, const QString& file, const Task& model, const RunOptions& options);

QByteArray junitXml(const std::vector<TestResult>& results);

} // namespace kp
