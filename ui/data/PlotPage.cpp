#include "ui/data/PlotPage.h"

#include "core/data/Phrase.h"
#include "ui/Plot.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

namespace kp {
namespace {

constexpr std::size_t mostLines = 4;

} // namespace

PlotPage::PlotPage() : m_plot(new Plot("plot")), m_y(narrowComboBox("plotY", "What to plot"))
{
    QToolButton* fitButton = textButton("Fit", "Show everything (0, or a double click)");
    fillWith(this, columnOf({rowOf({m_y, nullptr, fitButton}, -1, 3), m_plot}, 1));
    setFocusProxy(m_plot);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->xAxis->setNumberPrecision(12);
    m_plot->axisRect()->setRangeDrag(Qt::Horizontal);
    m_plot->axisRect()->setRangeZoom(Qt::Horizontal);
    m_plot->addAction("Fit", QKeySequence("0"), this, &PlotPage::fit)->setShortcutContext(Qt::WidgetShortcut);
    new QCPItemTracer(m_plot);

    connect(fitButton, &QToolButton::clicked, this, &PlotPage::fit);
    connect(m_plot, &Plot::mouseDoubleClick, this, &PlotPage::fit);
    connect(m_y, &QComboBox::activated, this, [this] {
        m_isFitted = true;
        prepare();
    });
    connect(m_plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
        m_isFitted = false;
        QMetaObject::invokeMethod(this, &PlotPage::drawLines, Qt::QueuedConnection);
    });
    connect(m_plot, &Plot::mousePress, this, [this](QMouseEvent* event) { m_pressed = event->position(); });
    connect(m_plot, &Plot::mouseRelease, this, [this](QMouseEvent* event) {
        if (const auto spot = spotAt(event->position()); spot && (event->position() - m_pressed).manhattanLength() < 4)
            emit selected(*spot);
    });
    connect(m_plot, &Plot::mouseMove, this, [this](QMouseEvent* event) {
        const auto spot = spotAt(event->position());
        emit probed(spot ? phrase("[%1] = %2", spot->index, m_contents.describe(spot->index)) : QString());
    });
}

std::vector<std::size_t> PlotPage::shownLeaves() const
{
    if (m_y->currentIndex() > 0)
        return {static_cast<std::size_t>(m_y->currentIndex() - 1)};
    std::vector<std::size_t> leaves(std::min(m_contents.array.type().leaves.size(), mostLines));
    std::iota(leaves.begin(), leaves.end(), 0);
    return leaves;
}

void PlotPage::present(const Contents& contents, const Analysis* analysis)
{
    if (!analysis)
        return; // the last plot stays until then
    if (contents.array.count() != m_contents.array.count() || contents.name != m_contents.name) {
        m_isFitted = true;
        m_marked = m_marked && m_contents.array.isNull() ? m_marked : std::nullopt;
    }
    m_contents = contents;
    const QStringList leaves = contents.array.type().leafNames().mid(0, 256);
    setChoices(m_y, QStringList{leaves.size() > qsizetype{mostLines} ? "The first four" : "All"} +
                        (leaves.size() > 1 ? leaves : QStringList()));
    m_y->setVisible(leaves.size() > 1);
    prepare();
}

void PlotPage::prepare()
{
    m_lines.clear();
    const auto work = [contents = m_contents, leaves = shownLeaves()](const std::stop_token& stop) {
        std::vector<Line> lines;
        for (const std::size_t leaf : leaves) {
            if (!contents.other.isNull())
                lines.push_back({std::make_shared<Envelope>(contents.other, leaf, Array(), stop), true});
            lines.push_back({std::make_shared<Envelope>(contents.array, leaf, contents.presence, stop)});
        }
        return lines;
    };
    m_jobs.submit(0, JobThread::Running::Stop, work, [this](const std::vector<Line>& lines) {
        m_lines = lines;
        m_isFitted ? fit() : drawLines();
    });
}

void PlotPage::fit()
{
    if (m_contents.array.isNull())
        return;
    const QSignalBlocker quiet(m_plot->xAxis);
    m_isFitted = true;
    const auto last = static_cast<double>(m_contents.array.count() - 1);
    m_plot->xAxis->setRange(-std::max(last / 100, 0.5), last + std::max(last / 100, 0.5));
    drawLines();
}

void PlotPage::drawLines()
{
    if (m_lines.empty())
        return;
    const QCPRange keys = m_plot->xAxis->range();
    const auto indexAt = [&](double key) {
        return static_cast<std::uint64_t>(std::clamp(key, 0.0, static_cast<double>(m_contents.array.count())));
    };
    const std::uint64_t first = indexAt(keys.lower);
    const std::uint64_t end = indexAt(keys.upper + 2);
    // Each point stands for the smallest and the largest value of a run, so that no spike is lost.
    const std::uint64_t run = (end - first) / std::max(m_plot->width(), 400) + 1;
    const QStringList names = m_contents.array.type().leafNames();
    m_plot->clearGraphs();
    Interval values;
    for (const auto& [envelope, isOther] : m_lines) {
        QVector<QCPGraphData> points;
        for (std::uint64_t start = first / run * run; start < end; start += run) {
            const Interval range = envelope->between(start, std::min(start + run, m_contents.array.count()));
            values = {std::min(values.low, range.low), std::max(values.high, range.high)};
            const double key = static_cast<double>(start) + static_cast<double>(run - 1) / 2;
            const bool rises = !points.isEmpty() && points.back().value < range.low / 2 + range.high / 2;
            points.append({key, range.isEmpty() ? qQNaN() : rises ? range.low : range.high});
            if (range.low < range.high)
                points.append({key, rises ? range.high : range.low});
        }
        QCPGraph* graph = m_plot->addGraph();
        const QColor colour = Plot::seriesColour(envelope->leaf() + (isOther && names.size() == 1 ? 1 : 0));
        graph->setPen(translucent(colour, isOther && names.size() > 1 ? 90 : 255));
        graph->setName((names[static_cast<qsizetype>(envelope->leaf())] + ' ' +
                        (isOther             ? m_contents.otherTitle
                         : names.size() == 1 ? m_contents.name
                                             : QString()))
                           .trimmed());
        graph->setAdaptiveSampling(false);
        graph->setAntialiased(end - first < 200);
        if (run == 1 && (end - first < 100 || !m_contents.presence.isNull()))
            graph->setScatterStyle({QCPScatterStyle::ssDisc, 4});
        graph->data()->set(points, true);
    }
    m_plot->legend->setVisible(m_lines.size() > 1);
    QCPRange room = Plot::roomFor(values.low, values.high);
    if (m_plot->legend->visible()) // above the lines, so that it hides none
        room.upper +=
            room.size() * std::min(0.5, 1.2 * m_plot->legend->minimumOuterSizeHint().height() / m_plot->height());
    m_plot->yAxis->setRange(room);
    drawMarker();
}

void PlotPage::drawMarker()
{
    auto* marker = static_cast<QCPItemTracer*>(m_plot->item(0));
    marker->setVisible(m_marked && m_marked->index < m_contents.array.count());
    if (marker->visible()) {
        const std::vector<std::size_t> leaves = shownLeaves();
        const auto valueOf = [this](std::size_t leaf) { return m_contents.array.at(m_marked->index, leaf).toDouble(); };
        const QPointF point(static_cast<double>(m_marked->index),
                            valueOf(std::clamp(m_marked->leaf, leaves.front(), leaves.back())));
        marker->setVisible(std::isfinite(point.x() + point.y()));
        marker->position->setCoords(point);
        marker->setStyle(QCPItemTracer::tsCircle);
        marker->setSize(10);
        marker->setPen(QPen(Theme::current().error, 2));
    }
    m_plot->redraw();
}

void PlotPage::select(Spot spot)
{
    m_marked = spot;
    const auto key = static_cast<double>(spot.index);
    if (!m_isFitted && !m_plot->xAxis->range().contains(key))
        m_plot->xAxis->setRange(key, m_plot->xAxis->range().size(), Qt::AlignCenter);
    drawMarker();
}

std::optional<Spot> PlotPage::spotAt(const QPointF& position) const
{
    std::optional<Spot> nearest;
    double least = 20;
    const auto consider = [&](Spot spot, double x, double y) {
        const double distance =
            QLineF(position, {m_plot->xAxis->coordToPixel(x), m_plot->yAxis->coordToPixel(y)}).length();
        nearest = distance < least ? spot : nearest;
        least = std::min(least, distance);
    };
    const auto indexAt = [&](double x) {
        return static_cast<std::uint64_t>(std::clamp(std::round(m_plot->xAxis->pixelToCoord(x)), 0.0,
                                                     static_cast<double>(m_contents.array.count() - 1)));
    };
    for (const auto& [envelope, isOther] : m_lines) {
        // Of the elements under the pointer, the smallest or the largest: that is how a spike is caught.
        std::uint64_t first = indexAt(position.x() - 3);
        std::uint64_t end = indexAt(position.x() + 3) + 1;
        const Interval range = envelope->between(first, end);
        const bool isHigh = m_plot->yAxis->pixelToCoord(position.y()) > range.low / 2 + range.high / 2;
        while (end - first > 1) {
            const std::uint64_t middle = std::midpoint(first, end);
            const Interval half = envelope->between(first, middle);
            if (isHigh ? half.high == range.high : half.low == range.low)
                end = middle;
            else
                first = middle;
        }
        if (!isOther) {
            consider({first, envelope->leaf()}, static_cast<double>(first), isHigh ? range.high : range.low);
            nearest = nearest.value_or(Spot{indexAt(position.x()), envelope->leaf()});
        }
    }
    return nearest;
}

} // namespace kp
