#pragma once

#include "core/jobs/profile/ProfileChange.h"
#include "core/jobs/profile/Profiling.h"
#include "core/jobs/reports/Json.h"

namespace kp {

// docs/command-line.md lists the keys. `change` is null without a baseline.

Json profileToJson(const ProfileReport& report, const ProfileChange* change);
QString profileToText(const ProfileReport& report, const ProfileChange* change);
Json touchesToJson(const Touches& touches);

/// "transpose reads 4 MiB, writes 4 MiB and does 0 flops"
QString workText(const ProfiledLaunch& launch);
/// "32 (4 would do)", or a dash.
QString sectorsText(const ProfiledAccess& access);
QString bankWaysText(const ProfiledAccess& access);

} // namespace kp
