#pragma once

#include <qcustomplot.h>

namespace kp {

/// A QCustomPlot in the theme's colours.
class Plot : public QCustomPlot {
public:
    explicit Plot(const QString& name);

    /// The colour of the n-th series.
    static QColor seriesColour(std::size_t index);
    /// The range with a margin, made into one that QCustomPlot can show.
    static QCPRange roomFor(double low, double high);
    /// Labels nanoseconds with their unit.
    static QSharedPointer<QCPAxisTicker> durationTicker();
    void applyTheme();
    void redraw() { replot(rpQueuedReplot); }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
};

} // namespace kp
