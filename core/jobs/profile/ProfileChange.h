#pragma once

#include "core/jobs/profile/ProfileReport.h"

namespace kp {

/// What an edit has changed.
struct ProfileChange {
    ProfileChange(ProfileReport baseline, const ProfileReport& now);

    ProfileReport before;
    /// For each of the newer lines and accesses, what it was before; nothing if it is new.
    std::vector<std::optional<ProfiledLine>> lines;
    std::vector<std::optional<ProfiledAccess>> accesses;
    std::vector<Hint> goneHints;
    std::vector<Hint> newHints;
    /// "write of out: 32 → 4 sectors per request". The totals come first.
    QStringList sentences;
};

} // namespace kp
