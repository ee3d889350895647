#pragma once

#include "core/client/BuildLog.h"
#include "core/protocol/Messages.h"

namespace kp {

class SourceMirror;

/// A program that the driver has built.
struct ProgramInfo {
    std::vector<KernelSignature> kernels; ///< in the order of the source
    TypeTable types;
    QString source; ///< with its headers
    QByteArray binary;
    std::int64_t buildNs = 0;
    bool wasCached = false;
    std::shared_ptr<const SourceMirror> mirror;
    QString options;
};

/// How a build or a run ended, with all that was learned on the way.
struct Outcome {
    Status status = Status::Ok;
    QString message; ///< the cause of a failure, or a tool's summary
    Place place;
    QString device;
    QStringList files; ///< the sources, headers and other files, as far as they were found
    std::vector<Diagnostic> diagnostics;
    QString rawLog;
    std::shared_ptr<const ProgramInfo> program; ///< null unless it was built
    std::shared_ptr<const RunResult> result;    ///< null unless it ran to the end
    std::vector<Finding> findings;
    QString printed;
    QString driverErrors; ///< what the driver wrote to standard error during the run

    /// The diagnostics, and the failure or the findings as further ones.
    std::vector<Diagnostic> problems() const;
};

/// Calls `work`, and turns a Failure or an InputError from it into the outcome's status.
void capture(Outcome& outcome, const std::function<void()>& work);

} // namespace kp
