#include "ui/data/PointsView.h"

#include "core/data/Phrase.h"
#include "ui/Theme.h"

#include <QPainter>
#include <QtEvents>

#include <numbers>

namespace kp {

PointsView::PointsView()
{
    setObjectName("points");
    setAccessibleName("The points");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(120, 80);
}

PointCloud PointsView::cloud() const
{
    PointCloud cloud = m_cloud;
    cloud.size = size();
    cloud.pixelRatio = devicePixelRatio();
    cloud.background = palette().base().color();
    cloud.ink = Theme::current().muted;
    cloud.grid = Theme::current().line;
    cloud.dot = Theme::current().accent;
    return cloud;
}

void PointsView::setCloud(const PointCloud& cloud)
{
    m_cloud = cloud;
    m_refinement.drop();
    update();
}

void PointsView::mark(std::uint64_t index)
{
    m_marked = index;
    update();
}

void PointsView::paintEvent(QPaintEvent*)
{
    constexpr std::uint64_t mostAtOnce = 300'000;
    QPainter painter(this);
    const PointCloud shown = cloud();
    if (shown.array.isNull())
        return painter.fillRect(rect(), shown.background);
    const std::uint64_t step = (shown.array.count() - 1) / mostAtOnce + 1;
    const QImage whole =
        step == 1 ? QImage()
                  : m_refinement.pictureFor(phrase("%1 %2 %3", width(), height(), shown.background.rgb()),
                                            [shown](const std::stop_token& stop) { return shown.render(1, stop); });
    painter.drawImage(0, 0, whole.isNull() ? shown.render(step) : whole);
    if (!m_marked || *m_marked >= shown.array.count())
        return;
    if (const QPointF position = shown.positionOf(shown.pointOf(*m_marked));
        QRectF(rect()).contains(position) && std::isfinite(position.x() + position.y())) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Theme::current().error, 2));
        painter.drawEllipse(position, 6, 6);
    }
}

void PointsView::drag(const QPointF& distance, bool pans)
{
    if (pans || !m_cloud.isSpatial()) {
        m_cloud.pan += distance;
    } else {
        m_cloud.yaw += distance.x() / 150;
        m_cloud.pitch = std::clamp(m_cloud.pitch + distance.y() / 150, -std::numbers::pi / 2, std::numbers::pi / 2);
    }
    setCloud(m_cloud);
}

void PointsView::zoomAround(const QPointF& position, double factor)
{
    factor = std::clamp(m_cloud.zoom * factor, 1e-6, 1e6) / m_cloud.zoom;
    const QPointF offset = position - cloud().centre();
    m_cloud.pan = offset + (m_cloud.pan - offset) * factor;
    m_cloud.zoom *= factor;
    setCloud(m_cloud);
}

void PointsView::wheelEvent(QWheelEvent* event)
{
    zoomAround(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void PointsView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = m_pointer = event->position();
    if (event->button() == Qt::RightButton) // its menu comes before its release
        mouseReleaseEvent(event);
}

void PointsView::mouseMoveEvent(QMouseEvent* event)
{
    drag(event->position() - std::exchange(m_pointer, event->position()),
         event->modifiers() & Qt::ShiftModifier || event->buttons() & Qt::MiddleButton);
}

void PointsView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_cloud.array.isNull() || (event->position() - m_pressed).manhattanLength() > 3)
        return;
    if (const auto index = cloud().nearestTo(event->position()))
        emit pointChosen(*index);
}

void PointsView::keyPressEvent(QKeyEvent* event)
{
    const QMap<int, QPoint> drags{
        {Qt::Key_Left, {30, 0}}, {Qt::Key_Right, {-30, 0}}, {Qt::Key_Up, {0, 30}}, {Qt::Key_Down, {0, -30}}};
    if (event->key() == Qt::Key_0)
        emit fitRequested();
    else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        zoomAround(cloud().centre(), event->key() == Qt::Key_Minus ? 0.5 : 2);
    else if (drags.contains(event->key()))
        drag(drags[event->key()], event->modifiers() & Qt::ShiftModifier);
    else
        QWidget::keyPressEvent(event);
}

} // namespace kp
