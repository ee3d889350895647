#pragma once

#include "core/protocol/RunResult.h"
#include "ui/Plot.h"

namespace kp {

/// A run's commands on a lane for each kind. The wheel and + and − zoom, a drag and the arrows move, and a double click
/// or Home shows all.
class TimelineChart : public Plot {
    Q_OBJECT

public:
    TimelineChart();

    void setResult(const std::shared_ptr<const RunResult>& result);
    /// Marks it with its wait in the queue, and moves to it if it is out of sight.
    void select(int index);

signals:
    void eventChosen(int index);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    class Bars;

    void showAll();
    /// -1 if none is near.
    int eventAt(const QPointF& position) const;
    QRectF rectOf(std::size_t index) const;
    void drawEvents(QPainter& painter) const;

    std::shared_ptr<const RunResult> m_result;
    std::vector<std::uint8_t> m_lanes;   // of each event
    std::vector<std::uint8_t> m_colours; // likewise
    double m_endNs = 1;
    int m_selected = -1;
    QPoint m_pressed;
};

} // namespace kp
