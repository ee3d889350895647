#pragma once

#include "core/client/Outcome.h"
#include "core/pad/Pad.h"

namespace kp {

/// What Oclgrind wrote to standard error during a run, among the engine's notes on launches and buffers.
struct OclgrindReports {
    std::vector<Finding> findings; ///< one for each kind, line and buffer
    QString failure;               ///< Oclgrind's own, after which it abandoned a launch
    bool isCutOff = false;

    /// Oclgrind takes what comes from an image for uninitialised at random. These pass it through a conversion that
    /// changes nothing. That is reported instead, which `parse` ignores, and its result counts as initialised.
    static QMap<QString, QString> imageMacros();

    /// `realPlace` maps the compiler's places to the user's files.
    static OclgrindReports parse(const QString& log, const Pad& pad,
                                 const std::function<Place(const Place&)>& realPlace);
};

} // namespace kp
