#include "ui/measure/TunePlot.h"

#include "core/data/Phrase.h"
#include "ui/Plot.h"
#include "ui/Widgets.h"

namespace kp {
namespace {

void labelWith(QCPAxis* axis, const TuneSpace::Axis& tuned)
{
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const std::size_t step = tuned.values.size() / 17 + 1;
    for (std::size_t index = 0; index < tuned.values.size(); index += step)
        ticker->addTick(static_cast<double>(index), tunedValueText(tuned.values[index]));
    axis->setTicker(ticker);
    axis->setTickLabelRotation(axis->orientation() == Qt::Horizontal && ticker->ticks().size() > 7 ? -60 : 0);
    axis->setRange(-0.5, static_cast<double>(tuned.values.size()) - 0.5);
    axis->grid()->setVisible(false);
}

} // namespace

int indexOn(const TuneReport& report, int axis, const Variant& variant)
{
    const std::vector<Value>& values = report.axes[axis].values;
    return static_cast<int>(std::ranges::find(values, tunedValueText(variant.params.items[axis]), tunedValueText) -
                            values.begin());
}

TunePlot::TunePlot()
    : m_plot(new Plot("tunePlot")), m_across(narrowComboBox("tuneAcross", "Across")),
      m_up(narrowComboBox("tuneUp", "Upwards"))
{
    fillWith(this, columnOf({m_plot, rowOf({nullptr, m_up, new QLabel("by"), m_across, nullptr}, -1, 1)}, 0));
    for (const QComboBox* box : {m_across, m_up})
        connect(box, &QComboBox::activated, this, &TunePlot::plot);
}

void TunePlot::setReport(const std::shared_ptr<const TuneReport>& report)
{
    const QStringList names = namesOf(report->axes);
    if (!m_report || namesOf(m_report->axes) != names) {
        setChoices(m_across, names);
        setChoices(m_up, names + QStringList{"Time"});
        m_across->setCurrentIndex(0);
        m_up->setCurrentIndex(1);
    }
    m_report = report;
    plot();
}

void TunePlot::plot()
{
    const int across = m_across->currentIndex();
    const int up = m_up->currentIndex();
    const bool isMap = up != across && up + 1 < m_up->count();
    BestTimes times;
    for (const Variant& variant : m_report->variants) {
        if (variant.rank == Variant::Rank::Failed)
            continue;
        double& best =
            times
                .try_emplace({indexOn(*m_report, across, variant), isMap ? indexOn(*m_report, up, variant) : 0},
                             INFINITY)
                .first->second;
        best = std::min(best, variant.timing.medianNs());
    }
    m_plot->clearPlottables();
    m_plot->clearItems();
    if (isMap) {
        labelWith(m_plot->xAxis, m_report->axes[across]);
        labelWith(m_plot->yAxis, m_report->axes[up]);
        plotHeatMap(times, static_cast<int>(m_report->axes[across].values.size()),
                    static_cast<int>(m_report->axes[up].values.size()));
    } else {
        plotBars(times, m_report->axes[across]);
    }
    m_plot->redraw();
}

void TunePlot::plotBars(const BestTimes& times, const TuneSpace::Axis& axis)
{
    TuneSpace::Axis passed{axis.name};
    auto* bars = new QCPBars(m_plot->xAxis, m_plot->yAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(Plot::seriesColour(0));
    double longest = 1;
    for (const auto& [cell, time] : times) {
        bars->addData(static_cast<double>(passed.values.size()), time);
        passed.values.push_back(axis.values[cell.first]);
        longest = std::max(longest, time);
    }
    labelWith(m_plot->xAxis, passed);
    m_plot->setToolTip("The best time for each value with which a variant passed");
    m_plot->yAxis->setTicker(Plot::durationTicker());
    m_plot->yAxis->grid()->setVisible(true);
    m_plot->yAxis->setRange(0, longest * 1.05);
}

void TunePlot::plotHeatMap(const BestTimes& times, int columns, int rows)
{
    double best = INFINITY;
    for (const auto& [cell, time] : times)
        best = std::min(best, time);
    QCPColorGradient gradient;
    gradient.setColorStops({{0, QColor(0x5fd395)}, {0.35, QColor(0xf3e08a)}, {1, QColor(0xec8d7c)}});
    m_plot->setToolTip(
        "The best time for each pair, as a multiple of the best of all. An empty cell has no variant that passed.");
    for (const auto& [cell, time] : times) {
        auto* tile = new QCPItemRect(m_plot);
        tile->topLeft->setCoords(cell.first - 0.48, cell.second + 0.47);
        tile->bottomRight->setCoords(cell.first + 0.48, cell.second - 0.47);
        tile->setPen(Qt::NoPen);
        tile->setBrush(QColor(gradient.color(time / std::max(best, 1.0), {1, 4}, true)));
        if (columns <= 8 && rows <= 10) {
            auto* text = new QCPItemText(m_plot);
            text->position->setCoords(cell.first, cell.second);
            text->setText(QString::number(time / best, 'g', time < 2 * best || time > 99 * best ? 3 : 2) + u'×');
        }
    }
}

} // namespace kp
