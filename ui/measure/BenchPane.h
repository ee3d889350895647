#pragma once

#include "core/jobs/measure/Bench.h"
#include "ui/measure/ToolPane.h"

class QBoxLayout;

namespace kp {

class History;
class Plot;

/// A benchmark's table, the distribution of its samples and its roofline.
class BenchPane : public ToolPane {
public:
    BenchPane(Workbench& workbench, History& history);

    /// With another version of the pad, the two take turns.
    void start(const std::optional<Task>& other, const QString& otherTitle);
    /// So that it does not stand beside a newer one.
    void withdrawVerdict();

protected:
    void resizeEvent(QResizeEvent*) override;

private:
    void showVerdict();
    void showReport();
    void plotDistribution();
    void plotRoofline();

    History& m_history;
    BenchReport m_report;
    QString m_otherTitle;
    bool m_isVerdictOld = false;
    std::optional<Device> m_device;
    QTreeWidget* m_list = listWidget({});
    QToolButton* m_measure = textButton("Measure the peaks", "For the share of the device's peak, and the roofline");
    LineLabel* m_note = new LineLabel({}, QPalette::PlaceholderText);
    Plot* m_distribution;
    Plot* m_roofline;
    Pane* m_rooflinePane;
    QBoxLayout* m_plots = nullptr;
};

} // namespace kp
