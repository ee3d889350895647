#include "ui/measure/HistoryChart.h"

#include "ui/Theme.h"

namespace kp {
namespace {

struct Version {
    const PastRun* best; ///< its last benched run, or else its quickest
    QString name;
    QList<int> numbers;

    double timeNs() const { return best->benchNs > 0 ? best->benchNs : static_cast<double>(best->durationNs); }
};

std::vector<Version> versionsOn(const QString& device, const std::deque<PastRun>& runs)
{
    std::vector<Version> versions;
    for (const PastRun& run : runs) {
        if (run.device != device)
            continue;
        if (versions.empty() || versions.back().best->texts != run.texts)
            versions.push_back({&run});
        Version& version = versions.back();
        if (run.benchNs > 0 || (version.best->benchNs == 0 && run.durationNs < version.best->durationNs))
            version.best = &run;
        version.name = run.name.isEmpty() ? version.name : run.name;
        version.numbers.append(run.number);
    }
    return versions;
}

/// Labels each version with its name, or else with the number of its run.
class VersionTicker : public QCPAxisTickerFixed {
public:
    VersionTicker() { setScaleStrategy(ssMultiples); }

    QStringList labels;

private:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return labels.value(qRound(tick)); }
};

} // namespace

HistoryChart::HistoryChart() : Plot("historyChart")
{
    setAccessibleName("The time over the versions");
    setToolTip("The time of each version: a dot from Bench, a ring from a single run, and red if it failed");
    xAxis->setTicker(QSharedPointer<VersionTicker>::create());
    yAxis->setTicker(durationTicker());
    yAxis->ticker()->setTickCount(3);
    connect(this, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        if (const int number = m_numbers.value(qRound(xAxis->pixelToCoord(event->position().x()))); number > 0)
            onChosen(number);
    });
}

void HistoryChart::showRuns(const std::deque<PastRun>& runs, const PastRun& chosen, const PastRun* baseline)
{
    clearGraphs();
    const auto addSeries = [this](QCPScatterStyle::ScatterShape shape, const QColor& colour, double size) {
        QCPGraph* graph = addGraph();
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle({shape, QPen(colour, 1.5), QApplication::palette().base(), size});
        return graph;
    };
    QCPGraph* line = addGraph();
    line->setPen(translucent(seriesColour(0), 130));
    QCPGraph* level = addGraph();
    level->setPen(QPen(Theme::current().muted, 1, Qt::DashLine));
    QCPGraph* marked = addSeries(QCPScatterStyle::ssCircle, Theme::current().warning, 13);
    QCPGraph* single = addSeries(QCPScatterStyle::ssCircle, seriesColour(0), 6);
    QCPGraph* benched = addSeries(QCPScatterStyle::ssDisc, seriesColour(0), 6);
    QCPGraph* failed = addSeries(QCPScatterStyle::ssCross, Theme::current().error, 7);

    const std::vector<Version> versions = versionsOn(chosen.device, runs);
    const auto end = static_cast<double>(versions.size()) - 0.5;
    QStringList& labels = static_cast<VersionTicker&>(*xAxis->ticker()).labels;
    labels.clear();
    m_numbers.clear();
    double longest = 1;
    for (const Version& version : versions) {
        const auto key = static_cast<double>(m_numbers.size());
        m_numbers.append(version.best->number);
        labels.append(version.name.isEmpty() ? toText(version.best->number) : version.name.left(10));
        longest = std::max(longest, version.timeNs());
        line->addData(key, version.timeNs());
        (version.best->status != Status::Ok ? failed
         : version.best->benchNs > 0        ? benched
                                            : single)
            ->addData(key, version.timeNs());
        if (version.numbers.contains(chosen.number))
            marked->addData(key, version.timeNs());
        if (baseline && version.numbers.contains(baseline->number))
            level->setData({-0.5, end}, {version.timeNs(), version.timeNs()});
    }
    xAxis->setRange(-0.5, end);
    xAxis->ticker()->setTickCount(std::max(1, width() / 70));
    yAxis->setRange(0, longest * 1.15);
    redraw();
}

} // namespace kp
