#pragma once

#include "core/client/BuildLog.h"
#include "core/protocol/Messages.h"

namespace kp {

class Recording;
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
    Program text; ///< as the driver got it
};

/// How a build or a run ended, with all that was learned on the way.
struct Outcome {
    Status status = Status::Ok;
    QString message; ///< the cause of a failure, or a tool's summary
    Place place;
    QString device;
    QString machine;   ///< empty for this one
    QStringList files; ///< the sources, headers and other files, as far as they were found
    std::vector<Diagnostic> diagnostics;
    QString rawLog;
    std::shared_ptr<const ProgramInfo> program; ///< null unless it was built
    std::shared_ptr<const RunResult> result;    ///< null unless it ran to the end
    std::shared_ptr<const Recording> recording; ///< of a traced run, also if it crashed
    ProfileTable profileTable;                  ///< of a profiled run, with the compiler's places
    std::vector<Finding> findings;
    std::vector<Diagnostic> checkWarnings; ///< on what a checked run could not tell
    QString printed;
    QString lostOutput;   ///< a warning that `printed` may lack something; it is among the diagnostics too
    QString driverErrors; ///< what the driver wrote to standard error during the run

    /// Adds a diagnostic without a place, unless the text is empty.
    void warn(const QString& text);
    /// Moves all places in that file to another place.
    void movePlaces(const QString& file, const Place& to);
    /// The diagnostics, and a failure as a further one.
    std::vector<Diagnostic> buildAndRunProblems() const;
    /// The findings as errors, and then their warnings.
    std::vector<Diagnostic> checkProblems() const;
    /// Both of those.
    std::vector<Diagnostic> problems() const;
};

/// Calls `work`, and turns a Failure or an InputError from it into the outcome's status.
void recordFailure(Outcome& outcome, const std::function<void()>& work);

} // namespace kp
