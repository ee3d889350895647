#pragma once

#include <QLoggingCategory>

namespace kp {

// For bug reports. They are silent unless QT_LOGGING_RULES="kernelpad.*=true" is set, or the window collects them.
// Nothing in them comes from a source or from data, other than what a failure's message quotes.

Q_DECLARE_LOGGING_CATEGORY(helperLog)
Q_DECLARE_LOGGING_CATEGORY(deviceLog)
Q_DECLARE_LOGGING_CATEGORY(linkLog)

} // namespace kp
