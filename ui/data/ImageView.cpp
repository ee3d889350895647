#include "ui/data/ImageView.h"

#include "core/data/Phrase.h"
#include "ui/Theme.h"

#include <QPainter>
#include <QtEvents>

namespace kp {
namespace {

constexpr double mostZoom = 256;
constexpr double zoomForValues = 72;

QBrush chequerboard()
{
    QPixmap tile(16, 16);
    tile.fill(QColor(200, 200, 200));
    QPainter painter(&tile);
    painter.fillRect(0, 0, 8, 8, QColor(150, 150, 150));
    painter.fillRect(8, 8, 8, 8, QColor(150, 150, 150));
    return tile;
}

} // namespace

ImageView::ImageView()
{
    setObjectName("image");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(80, 60);
}

void ImageView::setArray(const Array& array, const PixelMapping& mapping)
{
    if (array.extent() != m_array.extent())
        m_placement.reset();
    m_array = array;
    m_mapping = mapping;
    update();
}

QSize ImageView::pictureSize() const
{
    const auto side = [](std::uint64_t length) { return static_cast<int>(std::min<std::uint64_t>(length, 1 << 30)); };
    return {side(m_array.extent().width()), side(m_array.extent().height())};
}

QTransform ImageView::placement() const
{
    const QSizeF picture = pictureSize();
    const double zoom = std::min({(width() - 12) / picture.width(), (height() - 12) / picture.height(), mostZoom});
    return m_placement.value_or(QTransform(zoom, 0, 0, zoom, std::round((width() - zoom * picture.width()) / 2),
                                           std::round((height() - zoom * picture.height()) / 2)));
}

QPointF ImageView::positionOf(const QPoint& pixel) const
{
    return placement().map(QPointF(pixel) + QPointF(0.5, 0.5));
}

void ImageView::fit()
{
    m_placement.reset();
    update();
}

void ImageView::showActualSize()
{
    zoomAround(rect().center(), 1 / (placement().m11() * devicePixelRatio()));
}

void ImageView::zoomAround(const QPointF& point, double factor)
{
    const double zoom = placement().m11();
    const double least = std::min(zoom, 32.0 / std::max({pictureSize().width(), pictureSize().height(), 32}));
    factor = std::clamp(zoom * factor, least, mostZoom) / zoom;
    m_placement = placement() * QTransform::fromTranslate(-point.x(), -point.y()) *
                  QTransform::fromScale(factor, factor) * QTransform::fromTranslate(point.x(), point.y());
    update();
}

void ImageView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().isDark ? QColor(0x15171c) : QColor(0xe3e6eb));
    if (m_array.isNull())
        return;
    const QTransform toWidget = placement();
    const QRect visible = (toWidget.inverted().mapRect(QRectF(rect())) & QRectF({}, pictureSize())).toAlignedRect();
    if (visible.isEmpty())
        return;
    // When it is made smaller, up to four samples go into each pixel of the screen.
    const double zoom = toWidget.m11() * devicePixelRatio();
    const QImage image =
        renderPixels(m_array, visible, std::max(1, static_cast<int>(std::ceil(0.5 / zoom))), m_mapping);
    const QRectF target = toWidget.mapRect(QRectF(visible));
    painter.fillRect(target.adjusted(0.5, 0.5, -0.5, -0.5), chequerboard());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom < 1);
    painter.drawImage(target, image);
    if (toWidget.m11() >= zoomForValues && m_array.type().leaves.size() <= 4)
        paintValues(painter, visible, image);
}

void ImageView::paintValues(QPainter& painter, const QRect& visible, const QImage& colours) const
{
    for (int y = 0; y < visible.height(); ++y) {
        for (int x = 0; x < visible.width(); ++x) {
            const QRectF cell = placement().mapRect(QRectF(visible.topLeft() + QPoint(x, y), QSizeF(1, 1)));
            QStringList lines;
            for (std::size_t leaf = 0; leaf < m_array.type().leaves.size(); ++leaf) {
                const Number value = m_array.at(elementAt(cell.center()).value_or(0), leaf);
                lines.append(value.isReal() ? QString::number(value.toDouble(), 'g', 4) : toText(value));
            }
            painter.setPen(qGray(colours.pixel(x, y)) > 128 || qAlpha(colours.pixel(x, y)) < 128 ? Qt::black
                                                                                                 : Qt::white);
            painter.drawText(cell, Qt::AlignCenter, lines.join('\n'));
        }
    }
}

std::optional<std::uint64_t> ImageView::elementAt(const QPointF& point) const
{
    const QPointF pixel = placement().inverted().map(point);
    if (m_array.isNull() ||
        !(pixel.x() >= 0 && pixel.y() >= 0 && pixel.x() < pictureSize().width() && pixel.y() < pictureSize().height()))
        return std::nullopt;
    const Extent& extent = m_array.extent();
    return (m_mapping.slice * extent.height() + static_cast<std::uint64_t>(pixel.y())) * extent.width() +
           static_cast<std::uint64_t>(pixel.x());
}

void ImageView::wheelEvent(QWheelEvent* event)
{
    zoomAround(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void ImageView::mousePressEvent(QMouseEvent* event)
{
    m_dragged = event->position();
    if (const auto index = elementAt(event->position()))
        emit elementChosen(*index);
}

void ImageView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton) {
        const QPointF moved = event->position() - std::exchange(m_dragged, event->position());
        m_placement = placement() * QTransform::fromTranslate(moved.x(), moved.y());
        update();
    }
    const auto index = elementAt(event->position());
    const Extent& extent = m_array.extent();
    emit probed(index ? phrase("x %1, y %2:  %3", *index % extent.width(), *index / extent.width() % extent.height(),
                               m_array.elementText(*index))
                      : QString());
}

void ImageView::mouseDoubleClickEvent(QMouseEvent*)
{
    fit();
}

void ImageView::keyPressEvent(QKeyEvent* event)
{
    const QMap<int, QPoint> pans{
        {Qt::Key_Left, {40, 0}}, {Qt::Key_Right, {-40, 0}}, {Qt::Key_Up, {0, 40}}, {Qt::Key_Down, {0, -40}}};
    if (event->key() == Qt::Key_0) {
        fit();
    } else if (event->key() == Qt::Key_1) {
        showActualSize();
    } else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus) {
        zoomAround(rect().center(), event->key() == Qt::Key_Minus ? 0.5 : 2);
    } else if (pans.contains(event->key())) {
        m_placement = placement() * QTransform::fromTranslate(pans[event->key()].x(), pans[event->key()].y());
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ImageView::leaveEvent(QEvent*)
{
    emit probed({});
}

} // namespace kp
