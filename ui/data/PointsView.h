#pragma once

#include "ui/data/PointCloud.h"
#include "ui/data/Refinement.h"

namespace kp {

/// Shows a cloud. The wheel zooms, and a drag pans, or in space orbits; with Shift it pans there too.
class PointsView : public QWidget {
    Q_OBJECT

public:
    PointsView();

    /// As it is shown, in this widget's size and the theme's colours.
    PointCloud cloud() const;
    void setCloud(const PointCloud& cloud);
    void mark(std::uint64_t index);

signals:
    void pointChosen(std::uint64_t index);
    void fitRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override { emit fitRequested(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    void drag(const QPointF& distance, bool pans);
    void zoomAround(const QPointF& position, double factor);

    PointCloud m_cloud;
    std::optional<std::uint64_t> m_marked;
    QPointF m_pressed;
    QPointF m_pointer;
    Refinement m_refinement{*this};
};

} // namespace kp
