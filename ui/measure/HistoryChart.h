#pragma once

#include "ui/Plot.h"
#include "ui/measure/History.h"

namespace kp {

/// The time of each version of a pad on one device. Runs of the same text are one version.
class HistoryChart : public Plot {
public:
    HistoryChart();

    /// For the device of the chosen run. `baseline` may be null.
    void showRuns(const std::deque<PastRun>& runs, const PastRun& chosen, const PastRun* baseline);

    std::function<void(int number)> onChosen;

private:
    QList<int> m_numbers; // of the run that stands for each version
};

} // namespace kp
