#pragma once

#include "core/client/JobThread.h"
#include "core/data/Series.h"
#include "ui/data/ViewerPage.h"

class QComboBox;

namespace kp {

class Plot;

/// The numbers by their index.
class PlotPage : public ViewerPage {
public:
    PlotPage();

    void present(const Contents& contents, const Analysis* analysis) override;
    void select(Spot spot) override;

private:
    struct Line {
        std::shared_ptr<const Envelope> envelope;
        bool isOther = false;
    };

    std::vector<std::size_t> shownLeaves() const;
    void prepare();
    void fit();
    void drawLines();
    void drawMarker();
    std::optional<Spot> spotAt(const QPointF& position) const;

    Plot* m_plot;
    QComboBox* m_y;
    Contents m_contents;
    std::vector<Line> m_lines;
    std::optional<Spot> m_marked;
    QPointF m_pressed;
    bool m_isFitted = true;
    JobThread m_jobs;
};

} // namespace kp
