#pragma once

#include "core/jobs/debug/Debug.h"
#include "core/jobs/reports/Json.h"

namespace kp {

// For a run that has a recording.
Json recordingToJson(const Debugged& debugged);
/// A line for each step, with its text from `files`, and what it has assigned.
QString recordingToText(const Debugged& debugged, const FileTexts& files);

/// "sum = 246, o[7] = 1", without a function's arguments.
QString assignedText(const Recording& recording, std::size_t step);

// For a watched run: the values of one group, with a row for each pass.
Json watchesToJson(const RunResult& result);
QString watchesToText(const RunResult& result);

} // namespace kp
