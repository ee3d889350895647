#pragma once

#include "core/client/JobThread.h"
#include "ui/data/ViewerPage.h"

class QTreeWidget;

namespace kp {

class Plot;

/// The statistics of each component, and the histogram of one of them.
class StatisticsPage : public ViewerPage {
public:
    StatisticsPage();

    void present(const Contents& contents, const Analysis* analysis) override;

private:
    void countBins();

    QTreeWidget* m_table;
    Plot* m_plot;
    Contents m_contents;
    std::vector<Statistics> m_statistics;
    std::size_t m_leaf = 0;
    JobThread m_jobs;
};

} // namespace kp
