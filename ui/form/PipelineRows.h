#pragma once

#include "ui/form/Fields.h"
#include "ui/form/LaunchFlows.h"

namespace kp {

/// A row for each launch with what it reads and writes, and one for the kernels that have no launch. A pad with one
/// launch of its only kernel gets none.
struct PipelineRows {
    LaunchFlows& flows;
    QStringList kernels; ///< the program's
    int shownLaunch;
    std::function<void(int launch)> show;
    std::function<void(const QString& kernel)> append;

    void addTo(QFormLayout& form, PadModel& model) const;
};

} // namespace kp
