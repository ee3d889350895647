#pragma once

#include "core/jobs/capture/Capture.h"
#include "ui/Widgets.h"

#include <QTableView>

namespace kp {

class TimelineChart;

/// A capture's timeline, its kernels by their time, and the launches of the chosen kernel or of all.
class CaptureTables : public QWidget {
    Q_OBJECT

public:
    CaptureTables(QWidget* kernelTools, QWidget* launchTools);

    /// For a new run. With `comparesTimes`, the kernels' present times stay beside the new ones.
    void restart(bool comparesTimes);
    void setReport(const std::shared_ptr<const CaptureReport>& report);

    std::optional<std::uint32_t> chosenKernel() const;
    std::vector<std::uint64_t> chosenLaunches() const;

signals:
    void choiceChanged();
    void launchActivated();

private:
    class Launches;

    void listKernels();
    void chooseLaunch(std::uint64_t number);

    std::shared_ptr<const CaptureReport> m_report;
    std::vector<std::uint64_t> m_eventNumbers;
    QMap<QString, QString> m_timesBefore;
    TimelineChart* m_chart;
    QTreeWidget* m_kernels = listWidget({"Kernel", "Launches", "In all", "Each", "Share", "Before"});
    QTableView* m_view = new QTableView;
    Launches* m_launches;
};

} // namespace kp
