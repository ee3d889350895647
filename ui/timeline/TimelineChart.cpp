#include "ui/timeline/TimelineChart.h"

#include "core/data/Phrase.h"
#include "ui/Widgets.h"

#include <QToolTip>

namespace kp {

class TimelineChart::Bars : public QCPLayerable {
public:
    explicit Bars(TimelineChart* chart) : QCPLayerable(chart) {}

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
    void draw(QCPPainter* painter) override { static_cast<TimelineChart*>(parentPlot())->drawEvents(*painter); }
};

TimelineChart::TimelineChart() : Plot("timeline")
{
    new Bars(this);
    xAxis->setTicker(durationTicker());
    yAxis->setRangeReversed(true);
    yAxis->grid()->setVisible(false);
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    axisRect()->setRangeDrag(Qt::Horizontal);
    axisRect()->setRangeZoom(Qt::Horizontal);
    axisRect()->setRangeZoomFactor(0.7);
    connect(xAxis, qOverload<const QCPRange&, const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this](const QCPRange& range, const QCPRange& before) {
                const QSignalBlocker blocker(xAxis);
                xAxis->setRange((range.size() < 20 ? before : range).bounded(m_endNs / -100, m_endNs * 1.01));
            });
    connect(this, &Plot::mouseDoubleClick, this, &TimelineChart::showAll);
    connect(this, &Plot::mousePress, this, [this](const QMouseEvent* press) { m_pressed = press->pos(); });
    connect(this, &Plot::mouseRelease, this, [this](const QMouseEvent* release) {
        if (const int index = eventAt(release->pos()); index >= 0 && (release->pos() - m_pressed).manhattanLength() < 4)
            emit eventChosen(index);
    });
}

void TimelineChart::setResult(const std::shared_ptr<const RunResult>& result)
{
    m_result = result && result->hasDeviceTimes ? result : nullptr;
    m_lanes.clear();
    m_colours.clear();
    m_selected = -1;
    m_endNs = 100;
    if (!m_result)
        return;
    QList<CommandKind> lanes;
    QHash<QString, qsizetype> kernels;
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const CommandEvent& command : result->events) {
        if (!lanes.contains(command.command)) {
            ticker->addTick(static_cast<double>(lanes.size()), commandName(command.command));
            lanes.append(command.command);
        }
        const bool isKernel = command.command == CommandKind::Kernel;
        if (isKernel && !kernels.contains(command.name))
            kernels.insert(command.name, kernels.size());
        m_lanes.push_back(lanes.indexOf(command.command));
        m_colours.push_back(isKernel ? kernels[command.name] % 5 : 5);
        m_endNs = std::max(m_endNs, command.timesNs ? static_cast<double>(command.timesNs->back()) : 0);
    }
    yAxis->setTicker(ticker);
    yAxis->setRange(-0.5, static_cast<double>(lanes.size()) - 0.5);
    setFixedHeight(static_cast<int>(lanes.size() + 1) * (fontMetrics().height() + 3) + 16);
    showAll();
}

void TimelineChart::showAll()
{
    xAxis->setRange(m_endNs / -100, m_endNs * 1.01);
    redraw();
}

void TimelineChart::select(int index)
{
    m_selected = m_result && index >= 0 && m_result->events[index].timesNs ? index : -1;
    if (m_selected >= 0) {
        const auto start = static_cast<double>((*m_result->events[index].timesNs)[2]);
        if (!xAxis->range().contains(start))
            xAxis->setRange(start, xAxis->range().size(), Qt::AlignCenter);
    }
    redraw();
}

QRectF TimelineChart::rectOf(std::size_t index) const
{
    const auto& times = m_result->events[index].timesNs;
    if (!times)
        return {-10, 0, 1, 0};
    const auto across = [this](std::int64_t time) {
        return std::clamp(xAxis->coordToPixel(static_cast<double>(time)), -10.0, width() + 10.0);
    };
    const double left = across((*times)[2]);
    return {QPointF(left, yAxis->coordToPixel(m_lanes[index] - 0.42)),
            QPointF(std::max(across((*times)[3]), left + 2), yAxis->coordToPixel(m_lanes[index] + 0.42))};
}

void TimelineChart::drawEvents(QPainter& painter) const
{
    std::array<double, 256> filled{}; // how far each lane is painted: many commands may share a pixel
    painter.setPen(Qt::white);
    for (std::size_t index = 0; index < m_lanes.size(); ++index) {
        const QRectF bar = rectOf(index);
        if (bar.right() < filled[m_lanes[index]] + 0.9 || bar.left() > width())
            continue;
        filled[m_lanes[index]] = bar.right();
        painter.fillRect(bar.adjusted(0, 0, bar.width() > 3 ? -1 : 0, 0), seriesColour(m_colours[index]));
        if (const QRectF room = (bar & axisRect()->rect()).adjusted(3, 0, -3, 0); room.width() > 24)
            painter.drawText(
                room, Qt::AlignVCenter,
                fontMetrics().elidedText(m_result->events[index].name, Qt::ElideRight, static_cast<int>(room.width())));
    }
    if (m_selected >= 0) {
        const QRectF bar = rectOf(m_selected);
        const double queued =
            std::max(xAxis->coordToPixel(static_cast<double>(m_result->events[m_selected].timesNs->front())), 0.0);
        painter.setPen(QApplication::palette().text().color());
        painter.drawRect(bar);
        painter.drawLine(QLineF(queued, bar.center().y(), bar.left(), bar.center().y()));
    }
}

int TimelineChart::eventAt(const QPointF& position) const
{
    int nearest = -1;
    double least = 4;
    const long lane = std::lround(yAxis->pixelToCoord(position.y()));
    for (std::size_t index = 0; index < m_lanes.size(); ++index) {
        if (m_lanes[index] != lane)
            continue;
        const QRectF bar = rectOf(index);
        if (const double distance = std::max(bar.left() - position.x(), position.x() - bar.right()); distance < least) {
            least = distance;
            nearest = static_cast<int>(index);
        }
    }
    return nearest;
}

void TimelineChart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        xAxis->scaleRange(key == Qt::Key_Minus ? 2 : 0.5);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        xAxis->moveRange(xAxis->range().size() / (key == Qt::Key_Left ? -5 : 5));
    else if (key == Qt::Key_Home)
        showAll();
    else
        return Plot::keyPressEvent(event);
    redraw();
}

bool TimelineChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Plot::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = "The wheel zooms, a drag moves, and a double click shows all";
    if (const int index = eventAt(help->pos()); index >= 0) {
        const CommandEvent& command = m_result->events[index];
        text = phrase("%1: %2, after %3 in the queue", command.name,
                      durationText(static_cast<double>(command.durationNs())),
                      durationText(static_cast<double>((*command.timesNs)[2] - command.timesNs->front())));
    }
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

} // namespace kp
