#include "ui/profile/TouchMap.h"

#include "ui/Theme.h"

namespace kp {

TouchMap::TouchMap()
{
    setObjectName("touchMap");
    setFixedHeight(150);
}

void TouchMap::showTouches(const Touches& touches, std::uint64_t rowLength)
{
    const auto boxOf = [](std::uint64_t x, std::uint64_t y, std::uint64_t width, std::uint64_t height) {
        return QRectF(static_cast<double>(x), static_cast<double>(y), static_cast<double>(width),
                      static_cast<double>(height));
    };
    m_whole = boxOf(0, 0, rowLength, (touches.marks.count() + rowLength - 1) / rowLength);
    m_touched = {};
    m_boxes = {};
    for (std::uint8_t bits = Profile::isRead; bits <= (Profile::isRead | Profile::isWritten); ++bits) {
        for (auto [first, count] : touches.rangesWith(bits)) {
            while (count > 0) {
                const std::uint64_t inRow = std::min(count, rowLength - first % rowLength);
                m_touched |= m_boxes[bits - 1].emplace_back(boxOf(first % rowLength, first / rowLength, inRow, 1));
                first += inRow;
                count -= inRow;
            }
        }
    }
    update();
}

QRectF TouchMap::paintPart(QPainter& painter, const QRectF& part, QRectF room) const
{
    const Theme& theme = Theme::current();
    // A long row or column is stretched rather than made a hair.
    const double scale = std::min(room.width() / part.width(), room.height() / part.height());
    room.setSize({std::max(part.width() * scale, 24.0), std::max(part.height() * scale, 24.0)});
    const QTransform toRoom = QTransform::fromTranslate(-part.left(), -part.top()) *
                              QTransform::fromScale(room.width() / part.width(), room.height() / part.height()) *
                              QTransform::fromTranslate(room.left(), room.top());
    painter.setClipRect(room);
    painter.fillRect(room, translucent(theme.muted, 45));
    for (std::size_t kind = 0; kind < m_boxes.size(); ++kind) {
        for (const QRectF& box : m_boxes[kind]) {
            QRectF drawn = toRoom.mapRect(box);
            drawn.setSize(drawn.size().expandedTo({2, 2}));
            drawn.moveTo(std::min(drawn.left(), room.right() - 2), std::min(drawn.top(), room.bottom() - 2));
            painter.fillRect(drawn, std::array{theme.accent, theme.warning, theme.success}[kind]);
        }
    }
    painter.setPen(palette().base().color());
    for (int x = 1; scale >= 6 && x < part.width(); ++x)
        painter.drawLine(toRoom.map(QLineF(part.left() + x, part.top(), part.left() + x, part.bottom())));
    for (int y = 1; scale >= 6 && y < part.height(); ++y)
        painter.drawLine(toRoom.map(QLineF(part.left(), part.top() + y, part.right(), part.top() + y)));
    painter.setClipping(false);
    return room;
}

void TouchMap::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter.setFont(small);
    const QRectF near = m_touched.adjusted(-2, -2, 2, 2) & m_whole;
    QRectF room(8, 2, (width() - 28) / 2.0, height() - QFontMetricsF(small).height() - 6);
    const auto addPart = [&](const QRectF& part, const QString& label) {
        const QRectF taken = paintPart(painter, part, room);
        painter.setPen(Theme::current().muted);
        painter.drawText(QRectF(room.left(), taken.bottom() + 2, room.width(), height()), label);
        room.translate(room.width() + 12, 0);
    };
    const auto whole = [](double number) { return std::llround(number); };
    addPart(m_whole, phrase("All, as %1 × %2", whole(m_whole.width()), whole(m_whole.height())));
    if (!m_touched.isNull() && near != m_whole)
        addPart(near, phrase("x %1 to %2, y %3 to %4", whole(near.left()), whole(near.right()) - 1, whole(near.top()),
                             whole(near.bottom()) - 1));
}

} // namespace kp
