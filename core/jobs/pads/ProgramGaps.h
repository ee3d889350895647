#pragma once

#include "core/client/Runner.h"

namespace kp {

struct GapFilling {
    QString kernel;             ///< one that must be in the program; empty for any
    bool settlesHeaders = true; ///< a missing header is looked for nearby, and else left out
};

/// Supplies what a host program would have: macros, types, the choice of an #if, files beside the source. Each gets a
/// doubtful note. Gives the pad with which the analyzer finds no error, which may be the task's own; else nothing.
/// Throws Failure if it is stopped.
std::optional<QString> fillGaps(Runner& runner, const Task& task, const GapFilling& filling, const JobControl& control);

/// The pad without all that `fillGaps` has added and the user has not changed since.
QString withoutFilledGaps(const QString& padText);

} // namespace kp
