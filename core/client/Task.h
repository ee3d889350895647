#pragma once

#include "core/client/BuildLog.h"
#include "core/client/Snapshot.h"
#include "core/pad/Overrides.h"

namespace kp {

/// A pad with its files, and where to run it.
struct Task {
    PadSource pad;
    Snapshot files;
    QString device;            ///< as for --device
    double timeoutSeconds = 0; ///< for the run without the build; 0 for none
    double buildTimeoutSeconds = 600;
    /// The far machine among whose devices `device` chooses, unless that names one itself; empty for this one.
    QString machine;
    /// For a guessed pad that the user cannot open: the place in the source that messages name instead.
    Place guessedFrom;
    /// What is doubtful in such a pad. Each outcome has these among its diagnostics.
    std::vector<Diagnostic> doubts;
};

} // namespace kp
