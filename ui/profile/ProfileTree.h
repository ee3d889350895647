#pragma once

#include "core/jobs/profile/ProfileChange.h"

#include <QTreeWidget>

namespace kp {

/// A profile's lines, each with its accesses below it. Columns sort by their numbers.
class ProfileTree : public QTreeWidget {
public:
    ProfileTree();

    /// With a change, a figure that differs has the baseline's before it.
    void fill(const ProfileReport& report, const ProfileChange* change);
    static Place placeOf(const QTreeWidgetItem& row);
    /// Its index in the report; for a line that of its costliest access, and -1 if it has none.
    static int accessOf(const QTreeWidgetItem& row);
    /// Makes the access at that place the current row, or else the line.
    void choose(const Place& place);
};

} // namespace kp
