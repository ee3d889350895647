#pragma once

#include "core/jobs/measure/Tune.h"

#include <QWidget>

class QComboBox;

namespace kp {

class Plot;

/// Where the variant's value stands among those of the axis.
int indexOn(const TuneReport& report, int axis, const Variant& variant);

/// The best time for each value of one axis of a search, or for each pair of two as a heat map.
class TunePlot : public QWidget {
public:
    TunePlot();
    void setReport(const std::shared_ptr<const TuneReport>& report);

private:
    using BestTimes = std::map<std::pair<int, int>, double>;

    void plot();
    void plotBars(const BestTimes& times, const TuneSpace::Axis& axis);
    void plotHeatMap(const BestTimes& times, int columns, int rows);

    std::shared_ptr<const TuneReport> m_report;
    Plot* m_plot;
    QComboBox* m_across;
    QComboBox* m_up; // its last choice is the time
};

} // namespace kp
