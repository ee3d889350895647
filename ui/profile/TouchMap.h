#pragma once

#include "core/jobs/profile/Profiling.h"

#include <QWidget>

namespace kp {

/// Draws the elements that a work-item or a group touches: within the whole object, and beside that from close up.
class TouchMap : public QWidget {
public:
    TouchMap();

    /// The elements are laid out in rows of that many.
    void showTouches(const Touches& touches, std::uint64_t rowLength);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Gives the part of `room` that it has taken.
    QRectF paintPart(QPainter& painter, const QRectF& part, QRectF room) const;

    // In elements.
    QRectF m_whole;
    QRectF m_touched;
    std::array<std::vector<QRectF>, 3> m_boxes; // read, written and both
};

} // namespace kp
