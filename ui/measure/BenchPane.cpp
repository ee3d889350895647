#include "ui/measure/BenchPane.h"

#include "core/data/Phrase.h"
#include "core/jobs/reports/MeasureReports.h"
#include "ui/Plot.h"
#include "ui/Theme.h"
#include "ui/measure/History.h"

namespace kp {

BenchPane::BenchPane(Workbench& workbench, History& history)
    : ToolPane(workbench, "bench"), m_history(history), m_distribution(new Plot("distribution")),
      m_roofline(new Plot("roofline")), m_rooflinePane(new Pane(m_roofline, {}))
{
    m_list->setObjectName("benchTable");
    m_measure->hide();
    m_distribution->xAxis->setTicker(Plot::durationTicker());
    m_distribution->yAxis->setLabel("Samples");
    auto whole = QSharedPointer<QCPAxisTickerFixed>::create();
    whole->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    whole->setTickCount(3);
    m_distribution->yAxis->setTicker(whole);
    m_roofline->xAxis->setLabel("FLOP per byte");
    m_roofline->yAxis->setLabel("GFLOP/s");
    for (QCPAxis* axis : {m_roofline->xAxis, m_roofline->yAxis}) {
        axis->setScaleType(QCPAxis::stLogarithmic);
        axis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    }
    QWidget* plots = columnOf({m_distribution, m_rooflinePane}, 0);
    m_plots = static_cast<QBoxLayout*>(plots->layout());
    m_plots->setStretch(1, 1);
    compose({m_measure}, columnOf({m_list, plots, rowOf({m_note}, 0, 2)}, 1),
            "Bench times the pad until the figure is stable.");

    connect(&workbench.results(), &ShownResults::resultStale, this, &BenchPane::withdrawVerdict);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &BenchPane::plotDistribution);
    connect(m_measure, &QToolButton::clicked, this, [this, &workbench] { workbench.devices().measure(*m_device); });
    connect(&workbench.devices(), &Devices::reportChanged, this, [this, &workbench] {
        if (m_device && workbench.devices().report()->peaks.contains(m_device->key())) {
            m_report.peaks = workbench.devices().report()->peaks[m_device->key()];
            showReport();
        }
    });
}

void BenchPane::start(const std::optional<Task>& other, const QString& otherTitle)
{
    const auto report = std::make_shared<BenchReport>();
    const auto measured = std::make_shared<std::pair<Task, Outcome>>();
    const auto work = [report, measured, other](Runner& runner, const Task& task, const JobControl& control) {
        Outcome outcome =
            other ? benchAgainst(runner, task, {other->pad, other->files, task.device}, {}, control, *report)
                  : bench(runner, task, {}, control, *report);
        if (outcome.status == Status::Ok)
            outcome.message = report->summary();
        *measured = {task, outcome};
        measured->second.result.reset();
        return outcome;
    };
    m_report = {};
    m_otherTitle = otherTitle;
    m_measure->hide();
    begin(work, [this, report, measured, device = workbench().devices().chosen()] {
        if (!report->timing.samplesNs.empty() && measured->second.program && ranWell(measured->second))
            m_history.addBench(measured->first, measured->second, report->timing);
        m_report = *report;
        m_isVerdictOld = !workbench().results().isOutcomeCurrent();
        m_device = device ? device : workbench().devices().chosen();
        showReport();
    });
}

void BenchPane::resizeEvent(QResizeEvent*)
{
    m_plots->setDirection(2 * width() > 3 * height() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void BenchPane::withdrawVerdict()
{
    if (!std::exchange(m_isVerdictOld, true) && m_report.speedup)
        showVerdict();
}

void BenchPane::showVerdict()
{
    if (!m_report.speedup)
        showSummary(m_report.summary());
    else if (m_isVerdictOld)
        showSummary(phrase("times against %1, from before your last change or run", m_otherTitle));
    else
        showSummary(phrase("%1, against %2", m_report.summary(), m_otherTitle));
}

void BenchPane::showReport()
{
    if (m_report.launches.empty())
        return;
    QList<QStringList> rows = benchTable(m_report);
    if (m_report.speedup)
        rows.back().front() = phrase("(%1)", m_otherTitle);
    fillList(m_list, rows);
    fitHeight(m_list);
    m_note->setLine(m_report.countingNote);
    m_note->parentWidget()->setHidden(m_report.countingNote.isEmpty());
    m_measure->setVisible(!m_report.peaks);
    showVerdict();
    plotDistribution();
    plotRoofline();
}

void BenchPane::plotDistribution()
{
    const auto row = static_cast<std::size_t>(m_list->indexOfTopLevelItem(m_list->selectedItems().value(0)));
    const bool isLaunch = row < m_report.launches.size();
    const bool isClock =
        m_report.hasDeviceTimes && std::cmp_equal(row, m_list->topLevelItemCount() - (m_report.speedup ? 2 : 1));
    const Timing& timing = isLaunch ? m_report.launches[row].timing : isClock ? m_report.wallTiming : m_report.timing;
    std::vector<std::pair<QString, std::vector<double>>> series{{"now", timing.samplesNs}};
    if (m_report.speedup && !isLaunch && !isClock)
        series.emplace_back(m_otherTitle, m_report.otherTiming.samplesNs);
    if (series.front().second.empty())
        return;

    // The slowest 2% share the last bin, so that one hiccup does not squeeze the rest into the first.
    constexpr int bins = 40;
    double low = INFINITY;
    double high = 0;
    for (auto& [name, samples] : series) {
        std::ranges::sort(samples);
        low = std::min(low, samples.front());
        high = std::max(high, samples[(samples.size() - 1) * 49 / 50]);
    }
    const double width = std::max(high - low, 1.0) / (bins - 1);
    m_distribution->clearPlottables();
    for (const auto& [name, samples] : series) {
        QVector<double> centres(bins);
        QVector<double> counts(bins);
        for (int bin = 0; bin < bins; ++bin)
            centres[bin] = low + bin * width;
        for (const double sample : samples)
            ++counts[std::min<long>(std::lround((sample - low) / width), bins - 1)];
        auto* bars = new QCPBars(m_distribution->xAxis, m_distribution->yAxis);
        bars->setName(name);
        bars->setData(centres, counts, true);
        bars->setWidth(width * 0.9);
        bars->setPen(Qt::NoPen);
        bars->setBrush(translucent(Plot::seriesColour(m_distribution->plottableCount() - 1), 190));
    }
    m_distribution->legend->setVisible(series.size() > 1);
    m_distribution->rescaleAxes();
    m_distribution->yAxis->setRangeUpper(m_distribution->yAxis->range().upper * (series.size() > 1 ? 1.6 : 1.1));
    m_distribution->redraw();
}

void BenchPane::plotRoofline()
{
    m_roofline->clearGraphs();
    for (const BenchReport::Launch& launch : m_report.launches) {
        if (!std::isnormal(launch.gbPerS()) || !std::isnormal(launch.gflopPerS()))
            continue;
        QCPGraph* point = m_roofline->addGraph();
        point->setName(launch.total.name);
        point->addData(launch.total.flops / launch.total.bytes, launch.gflopPerS());
        point->setLineStyle(QCPGraph::lsNone);
        point->setScatterStyle({QCPScatterStyle::ssDisc, Plot::seriesColour(m_roofline->graphCount() - 1), 9});
    }
    if (m_roofline->graphCount() == 0)
        return m_rooflinePane->showHint(
            "A roofline needs a launch with both bytes and flops; the pad's keys of those names can give them.");
    if (!m_report.peaks)
        return m_rooflinePane->showHint("For a roofline, measure the device's peaks.");

    const Peaks& peaks = *m_report.peaks;
    const double ridge = peaks.floatGflopPerS / peaks.memoryGbPerS;
    QCPRange across(ridge / 4, ridge * 4);
    for (int graph = 0; graph < m_roofline->graphCount(); ++graph)
        across.expand({m_roofline->graph(graph)->dataMainKey(0) / 3, m_roofline->graph(graph)->dataMainKey(0) * 3});
    QCPGraph* roof = m_roofline->addGraph();
    roof->setData({across.lower, ridge, across.upper},
                  {across.lower * peaks.memoryGbPerS, peaks.floatGflopPerS, peaks.floatGflopPerS});
    roof->setPen({Plot::seriesColour(5), 2});
    roof->removeFromLegend();
    m_roofline->legend->setVisible(m_roofline->graphCount() > 2);
    m_roofline->axisRect()->insetLayout()->setInsetAlignment(0, Qt::AlignRight | Qt::AlignBottom);
    m_roofline->rescaleAxes();
    m_roofline->yAxis->setRange(m_roofline->yAxis->range().lower / 3, m_roofline->yAxis->range().upper * 3);
    m_roofline->redraw();
    m_rooflinePane->showContent();
}

} // namespace kp
