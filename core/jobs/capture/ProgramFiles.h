#pragma once

#include "core/client/Runner.h"
#include "core/jobs/capture/PadFolder.h"
#include "core/jobs/capture/RecordedLaunch.h"

namespace kp {

/// Fills in the unit's headers, or else its problem with them. Throws Failure if it is stopped.
void readHeaders(RecordedUnit& unit, Runner& runner, const JobControl& control);

// These write a program's files, and give the [program] of a pad in that folder. They throw InputError.

/// The headers keep their places relative to each other, and absolute paths to them become relative.
QString writeSources(const std::vector<RecordedUnit>& units, const QString& stem, PadFolder& folder);
QString writeBinary(const RecordedProgram& program, const QString& stem, PadFolder& folder);

} // namespace kp
