#pragma once

#include "core/data/InputError.h"

#include <vector>

namespace kp {

struct Diagnostic {
    enum class Severity { Error, Warning, Note };

    Severity severity = Severity::Error;
    Place place;
    QString message;
    QString missingSymbol; ///< of a link error, which has no place

    QString severityName() const;
    bool operator==(const Diagnostic&) const = default;
};

/// "blur.cl:5:14: error: text"
QString toText(const Diagnostic& diagnostic);

/// The messages in any driver's log, without repeats, source excerpts or progress lines. Places are as the driver
/// gave them: its name for the file, and columns in bytes.
std::vector<Diagnostic> parseBuildLog(const QString& log);
/// Or else one with the start of the log.
Diagnostic firstErrorIn(const std::vector<Diagnostic>& diagnostics, const QString& log);

} // namespace kp
