#include "ui/data/ImageView.h"

#include "core/data/Phrase.h"
#include "core/data/Series.h"
#include "ui/Theme.h"

#include <QPainter>
#include <QStyle>
#include <QtEvents>

namespace kp {
namespace {

constexpr double mostZoom = 256;
constexpr double zoomForValues = 72;
constexpr double zoomForOneValue = 48;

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
    setAccessibleName("The picture");
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(80, 60);
}

void ImageView::setContents(const Contents& contents, const PictureStyle& style)
{
    if (contents.array.extent() != m_contents.array.extent()) {
        m_placement.reset();
        m_marked.reset();
    }
    const bool isSame =
        contents.array.data() == m_contents.array.data() && contents.array.typePtr() == m_contents.array.typePtr() &&
        contents.array.extent() == m_contents.array.extent() && contents.other.data() == m_contents.other.data() &&
        contents.presence.data() == m_contents.presence.data() && style.mapping == m_style.mapping;
    for (std::optional<Refinement>& refinement : m_refinements) {
        if (refinement && !isSame)
            refinement->drop();
    }
    m_contents = contents;
    m_style = style;
    m_style.mapping.slice = std::min(style.mapping.slice, contents.array.extent().depth() - 1);
    if (contents.other.isNull())
        m_style.comparing = Comparing::First;
    if (m_pointer)
        probe();
    update();
}

QPoint ImageView::pixelOf(std::uint64_t index) const
{
    const Extent& extent = m_contents.array.extent();
    return {static_cast<int>(index % extent.width()), static_cast<int>(index / extent.width() % extent.height())};
}

void ImageView::mark(std::uint64_t index)
{
    if (index >= m_contents.array.count())
        return;
    m_marked = index;
    if (const QPointF position = positionOf(pixelOf(index));
        m_placement && !m_pointer && !QRectF(rect()).contains(position))
        panBy(rect().center() - position);
    update();
}

QSize ImageView::pictureSize() const
{
    const auto side = [](std::uint64_t length) { return static_cast<int>(std::min<std::uint64_t>(length, 1 << 30)); };
    return {side(m_contents.array.extent().width()), side(m_contents.array.extent().height())};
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

void ImageView::panBy(const QPointF& distance)
{
    m_placement = placement() * QTransform::fromTranslate(distance.x(), distance.y());
    update();
}

PixelSource ImageView::sourceFor(Comparing part) const
{
    if (part == Comparing::Second)
        return {m_contents.other};
    return {m_contents.array, part == Comparing::Difference ? m_contents.other : Array(), m_contents.presence};
}

std::function<QImage()> ImageView::wholePicture() const
{
    const QRect whole({}, pictureSize());
    const int split =
        m_style.comparing == Comparing::Wipe
            ? qRound(std::clamp<double>(placement().inverted().map(QPointF(wipeX(), 0)).x(), 0, whole.width()))
            : whole.width();
    return [=, first = sourceFor(m_style.comparing), second = sourceFor(Comparing::Second), mapping = m_style.mapping] {
        QImage image = renderPixels(first, whole, 1, mapping);
        if (split < whole.width() && !image.isNull()) {
            QPainter painter(&image);
            painter.setCompositionMode(QPainter::CompositionMode_Source);
            painter.drawImage(split, 0, renderPixels(second, whole.adjusted(split, 0, 0, 0), 1, mapping));
        }
        return image;
    };
}

void ImageView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().isDark ? QColor(0x15171c) : QColor(0xe3e6eb));
    if (m_contents.array.isNull())
        return;
    if (m_style.comparing == Comparing::Wipe) {
        paintPart(painter, {0, 0, wipeX(), height()}, Comparing::First);
        paintPart(painter, rect().adjusted(wipeX(), 0, 0, 0), Comparing::Second);
    } else {
        paintPart(painter, rect(), m_style.comparing);
    }
    painter.setClipping(false);
    if (m_style.showsGroups && m_contents.workGroup.count() > 0)
        paintGroups(painter);
    const Extent& extent = m_contents.array.extent();
    if (m_marked && *m_marked / extent.width() / extent.height() == m_style.mapping.slice) {
        QRectF frame(0, 0, std::max(placement().m11(), 7.0), std::max(placement().m11(), 7.0));
        frame.moveCenter(positionOf(pixelOf(*m_marked)));
        for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
            painter.setPen(pen);
            painter.drawRect(frame);
        }
    }
    if (!m_contents.other.isNull())
        paintCaptions(painter);
}

QImage ImageView::reduced(const QRect& visible, Comparing part)
{
    constexpr qint64 mostAtOnce = 1 << 20;
    constexpr int mostRows = 1 << 16;
    const QSize size = (QSizeF(visible.size()) * placement().m11() * devicePixelRatio()).toSize().expandedTo({1, 1});
    const auto make = [=, source = sourceFor(part), mapping = m_style.mapping](const std::stop_token& stop) {
        return renderReduced(source, visible, size, mapping, stop);
    };
    if (qint64{visible.width()} * visible.height() <= mostAtOnce)
        return make({});
    std::optional<Refinement>& refinement = m_refinements[part == Comparing::Second ? 1 : 0];
    if (!refinement)
        refinement.emplace(*this);
    const QString key = phrase("%1 %2 %3 %4 %5 %6", visible.x(), visible.y(), visible.width(), visible.height(),
                               size.width(), static_cast<int>(part));
    return visible.height() > mostRows || visible.width() > 256 * mostRows ? QImage()
                                                                           : refinement->pictureFor(key, make);
}

void ImageView::paintPart(QPainter& painter, const QRect& area, Comparing part)
{
    const QTransform toWidget = placement();
    QRect visible = (toWidget.inverted().mapRect(QRectF(area)) & QRectF({}, pictureSize())).toAlignedRect();
    if (visible.isEmpty())
        return;
    // Until a reduced one is ready, up to four samples go into each pixel of a small view, and one into that of a large
    // one.
    const double zoom = toWidget.m11() * devicePixelRatio();
    const double samplesPerSide = std::clamp(std::sqrt(500'000.0 / width() / height()) / devicePixelRatio(), 1.0, 2.0);
    const int step = std::max(1, static_cast<int>(std::ceil(1 / (samplesPerSide * zoom) - 0.01)));
    visible.setTopLeft({visible.x() / step * step, visible.y() / step * step}); // so that panning keeps the samples
    const PixelSource source = sourceFor(part);
    const QImage filtered = zoom < 1 ? reduced(visible, part) : QImage();
    const QImage image = filtered.isNull() ? renderPixels(source, visible, step, m_style.mapping) : filtered;

    const QRectF target = toWidget.mapRect(QRectF(visible));
    painter.setClipRect(area);
    if (image.hasAlphaChannel())
        painter.fillRect(target.adjusted(0.5, 0.5, -0.5, -0.5), chequerboard());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, filtered.isNull() && zoom * step < 1);
    painter.drawImage(target, image, filtered.isNull() ? QRectF({}, QSizeF(visible.size()) / step) : filtered.rect());
    if (toWidget.m11() >= (m_style.mapping.showsOneChannel(source.array.type()) ? zoomForOneValue : zoomForValues))
        paintValues(painter, visible, source, image);
}

void ImageView::paintValues(QPainter& painter, const QRect& visible, const PixelSource& source,
                            const QImage& colours) const
{
    const std::size_t firstLeaf = std::max(m_style.mapping.onlyLeaf, 0);
    const std::size_t leaves =
        m_style.mapping.showsOneChannel(source.array.type()) ? 1 : source.array.type().leaves.size();
    for (int y = 0; y < visible.height(); ++y) {
        for (int x = 0; x < visible.width(); ++x) {
            const QRectF cell = placement().mapRect(QRectF(visible.topLeft() + QPoint(x, y), QSizeF(1, 1)));
            const std::uint64_t index = elementAt(cell.center()).value_or(0);
            QStringList lines;
            for (std::size_t leaf = firstLeaf; leaf < firstLeaf + leaves && isPresent(source.presence, index); ++leaf) {
                Number value = source.array.at(index, leaf);
                if (!source.subtracted.isNull())
                    value = value.toDouble() - source.subtracted.at(index, leaf).toDouble();
                const bool fits = !value.isReal() && fontMetrics().horizontalAdvance(toText(value)) < cell.width();
                lines.append(fits ? toText(value)
                                  : QString::number(value.toDouble(), 'g', cell.width() < zoomForValues ? 3 : 4));
            }
            painter.setPen(inkOn(colours.pixel(x, y)));
            painter.drawText(cell, Qt::AlignCenter, lines.join('\n'));
        }
    }
}

void ImageView::paintGroups(QPainter& painter) const
{
    const QRectF whole = placement().mapRect(QRectF({}, pictureSize()));
    const QRectF shown = whole & QRectF(rect());
    painter.setPen(QColor(0, 200, 255, 170));
    for (const int axis : {0, 1}) {
        const double spacing = static_cast<double>(m_contents.workGroup.axes[axis]) * placement().m11();
        const double origin = axis == 0 ? whole.left() : whole.top();
        const double start =
            origin + std::ceil(((axis == 0 ? shown.left() : shown.top()) - origin) / spacing) * spacing;
        for (int line = 0; spacing >= 3 && start + line * spacing <= (axis == 0 ? shown.right() : shown.bottom());
             ++line) {
            const double at = start + line * spacing;
            painter.drawLine(axis == 0 ? QLineF(at, shown.top(), at, shown.bottom())
                                       : QLineF(shown.left(), at, shown.right(), at));
        }
    }
}

void ImageView::paintCaptions(QPainter& painter) const
{
    const auto write = [&](const QString& text, Qt::Alignment side) {
        const QRect box = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignTop | side,
                                              fontMetrics().size(0, text) + QSize(10, 4), rect().adjusted(6, 6, -6, 0));
        painter.fillRect(box, QColor(0, 0, 0, 160));
        painter.setPen(Qt::white);
        painter.drawText(box, Qt::AlignCenter, text);
    };
    if (m_style.comparing != Comparing::Second)
        write(m_contents.name +
                  (m_style.comparing == Comparing::Difference ? " − " + m_contents.otherTitle : QString()),
              Qt::AlignLeft);
    if (m_style.comparing == Comparing::Second || m_style.comparing == Comparing::Wipe)
        write(m_contents.otherTitle, Qt::AlignRight);
    if (m_style.comparing == Comparing::Wipe) {
        painter.fillRect(wipeX() - 1, 0, 2, height(), Qt::white);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Qt::white, 2));
        painter.setBrush(Theme::current().accent);
        painter.drawEllipse(QPoint(wipeX(), height() / 2), 7, 7);
    }
}

std::optional<std::uint64_t> ImageView::elementAt(const QPointF& point) const
{
    const QPointF pixel = placement().inverted().map(point);
    if (m_contents.array.isNull() ||
        !(pixel.x() >= 0 && pixel.y() >= 0 && pixel.x() < pictureSize().width() && pixel.y() < pictureSize().height()))
        return std::nullopt;
    const Extent& extent = m_contents.array.extent();
    return (m_style.mapping.slice * extent.height() + static_cast<std::uint64_t>(pixel.y())) * extent.width() +
           static_cast<std::uint64_t>(pixel.x());
}

void ImageView::probe()
{
    const auto index = m_pointer ? elementAt(*m_pointer) : std::nullopt;
    emit probed(index ? phrase("x %1, y %2:  %3", pixelOf(*index).x(), pixelOf(*index).y(), m_contents.describe(*index))
                      : QString());
}

void ImageView::wheelEvent(QWheelEvent* event)
{
    zoomAround(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void ImageView::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    m_isWiping = m_style.comparing == Comparing::Wipe && std::abs(event->position().x() - wipeX()) < 10;
    if (const auto index = elementAt(event->position());
        index && !m_isWiping && (!m_feedsPointer || event->button() == Qt::RightButton))
        emit elementChosen(*index);
    mouseMoveEvent(event);
}

void ImageView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - m_pointer.value_or(event->position());
    const bool isFeeding = m_feedsPointer && event->buttons().testFlag(Qt::LeftButton) && !m_isWiping;
    m_pointer = event->position();
    if (m_isWiping) {
        m_wipeShare = std::clamp(event->position().x() / width(), 0.0, 1.0);
        update();
    } else if ((event->buttons() & ~Qt::RightButton) && !isFeeding && !moved.isNull()) {
        panBy(moved);
    }
    setCursor(m_style.comparing == Comparing::Wipe && std::abs(event->position().x() - wipeX()) < 10 ? Qt::SplitHCursor
                                                                                                     : Qt::ArrowCursor);
    emit pointerMoved(placement().inverted().map(event->position()), isFeeding);
    probe();
}

void ImageView::mouseReleaseEvent(QMouseEvent* event)
{
    m_isWiping = false;
    mouseMoveEvent(event);
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_feedsPointer ? mousePressEvent(event) : fit();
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
        panBy(pans[event->key()]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ImageView::leaveEvent(QEvent*)
{
    m_pointer.reset();
    probe();
}

} // namespace kp
