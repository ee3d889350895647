#pragma once

#include "ui/data/Pixels.h"

#include <QWidget>

namespace kp {

/// An array as a picture. The wheel zooms around the pointer, dragging pans, and 0 or a double click fits it again.
class ImageView : public QWidget {
    Q_OBJECT

public:
    ImageView();

    /// Keeps the zoom and the position if the size is the same.
    void setArray(const Array& array, const PixelMapping& mapping);
    void fit();
    void showActualSize();
    /// The middle of a pixel, in the widget.
    QPointF positionOf(const QPoint& pixel) const;

signals:
    /// "x 412, y 96:  (0.31, 0.42, 0.18, 1)"; empty outside the picture.
    void probed(const QString& text);
    void elementChosen(std::uint64_t index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QSize pictureSize() const;
    /// From pixels of the picture to the widget.
    QTransform placement() const;
    void zoomAround(const QPointF& point, double factor);
    std::optional<std::uint64_t> elementAt(const QPointF& point) const;
    void paintValues(QPainter& painter, const QRect& visible, const QImage& colours) const;

    Array m_array;
    PixelMapping m_mapping;
    std::optional<QTransform> m_placement; // nothing: fitted
    QPointF m_dragged;
};

} // namespace kp
