#pragma once

#include "core/client/Transport.h"

namespace kp {

struct ToolAnswer {
    bool hasSucceeded = false;
    QString output;
    QString errors;
};

/// Runs an installed program to its end; `command` has its name first, and `settings` are NAME=VALUE for its
/// environment. Throws Failure if it is stopped, or its time is up.
ToolAnswer runTool(QStringList command, const QString& folder, const QStringList& settings, const JobControl& control);

/// What the pattern's group matches in a tool's words.
std::optional<std::uint64_t> numberIn(const QString& text, const QString& pattern);

} // namespace kp
