#include "ui/Plot.h"

#include "ui/Theme.h"

namespace kp {

Plot::Plot(const QString& name)
{
    setObjectName(name);
    setMinimumSize(120, 70);
    setViewport({{}, minimumSize()}); // it is drawn before it is ever shown, into pixmaps of this size
    setFocusPolicy(Qt::StrongFocus);
    setPlottingHint(QCP::phFastPolylines);
    axisRect()->setMinimumMargins({6, 8, 14, 4});
    applyTheme();
}

QColor Plot::seriesColour(std::size_t index)
{
    // These can be told apart, and read, on both themes.
    constexpr std::array<QRgb, 6> colours{0x3b82f6, 0xe8742c, 0x1fa968, 0xa862d9, 0xdb4a68, 0x8a93a3};
    return colours[index % colours.size()];
}

QCPRange Plot::roomFor(double low, double high)
{
    constexpr double most = 1e240;
    if (!(low <= high))
        return {0, 1};
    low = std::clamp(low, -most, most);
    high = std::clamp(high, -most, most);
    const double size = std::max(std::abs(low), std::abs(high));
    const double margin = high - low > std::max(size * 1e-12, 1 / most) ? (high - low) / 20
                          : size > 1 / most                             ? size / 10
                                                                        : 1;
    return {low - margin, high + margin};
}

QSharedPointer<QCPAxisTicker> Plot::durationTicker()
{
    class Ticker : public QCPAxisTicker {
        QString getTickLabel(double tick, const QLocale& locale, QChar, int) override
        {
            const int unit = std::clamp(static_cast<int>(std::log10(std::max(std::abs(tick), 1.0)) / 3), 0, 3);
            return tick == 0 ? "0"
                             : locale.toString(tick / std::pow(1000, unit), 'g', 9) +
                                   std::array{" ns", " µs", " ms", " s"}[unit];
        }
    };
    auto ticker = QSharedPointer<Ticker>::create();
    ticker->setTickCount(4);
    return ticker;
}

/// As many ticks as leave room between their labels, even if the steps come out a third narrower than was asked for.
void Plot::resizeEvent(QResizeEvent* event)
{
    xAxis->ticker()->setTickCount(
        std::clamp((width() - 50) * 2 / (3 * fontMetrics().horizontalAdvance("00.00 ms")), 1, 6));
    QCustomPlot::resizeEvent(event);
}

void Plot::applyTheme()
{
    const Theme& theme = Theme::current();
    setBackground(QApplication::palette().base());
    for (QCPAxis* axis : findChildren<QCPAxis*>()) {
        axis->setBasePen(theme.line);
        axis->setTickPen(theme.line);
        axis->setSubTicks(false);
        axis->setTickLabelColor(theme.muted);
        axis->setLabelColor(theme.muted);
        axis->setLabelPadding(2);
        axis->grid()->setPen(translucent(theme.line, 120));
        axis->grid()->setZeroLinePen(theme.line);
    }
    legend->setBrush(translucent(QApplication::palette().base().color(), 200));
    legend->setBorderPen(Qt::NoPen);
    legend->setTextColor(QApplication::palette().text().color());
    legend->setIconSize(14, 10);
    redraw();
}

void Plot::changeEvent(QEvent* event)
{
    QCustomPlot::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyTheme();
}

} // namespace kp
