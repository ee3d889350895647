#pragma once

#include "ui/data/Contents.h"
#include "ui/data/Pixels.h"
#include "ui/data/Refinement.h"

#include <QWidget>

namespace kp {

/// How a picture stands beside the one that it is compared with.
enum class Comparing { First, Second, Wipe, Difference };

struct PictureStyle {
    PixelMapping mapping;
    Comparing comparing = Comparing::First;
    bool showsGroups = false;
};

/// An array as a picture. The wheel zooms around the pointer, dragging pans, and 0 or a double click fits it again.
class ImageView : public QWidget {
    Q_OBJECT

public:
    ImageView();

    /// Keeps the zoom and the position if the size is the same.
    void setContents(const Contents& contents, const PictureStyle& style);
    /// Frames the element, and pans to it if it is out of sight.
    void mark(std::uint64_t index);
    /// While it is on, the left button is the animation's, and the middle one pans.
    void setFeedsPointer(bool feeds) { m_feedsPointer = feeds; }
    void fit();
    void showActualSize();
    /// The middle of a pixel, in the widget.
    QPointF positionOf(const QPoint& pixel) const;
    /// Makes all of the picture as it is shown, on any thread.
    std::function<QImage()> wholePicture() const;

signals:
    /// "x 412, y 96:  (0.31, 0.42, 0.18, 1)"; empty outside the picture.
    void probed(const QString& text);
    void elementChosen(std::uint64_t index);
    /// In pixels of the picture.
    void pointerMoved(const QPointF& position, bool isDown);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QSize pictureSize() const;
    /// From pixels of the picture to the widget.
    QTransform placement() const;
    void zoomAround(const QPointF& point, double factor);
    void panBy(const QPointF& distance);
    std::optional<std::uint64_t> elementAt(const QPointF& point) const;
    QPoint pixelOf(std::uint64_t index) const;
    void probe();
    PixelSource sourceFor(Comparing part) const;
    int wipeX() const { return qRound(m_wipeShare * width()); }
    /// Null until it is ready, if that takes long.
    QImage reduced(const QRect& visible, Comparing part);
    void paintPart(QPainter& painter, const QRect& area, Comparing part);
    void paintValues(QPainter& painter, const QRect& visible, const PixelSource& source, const QImage& colours) const;
    void paintGroups(QPainter& painter) const;
    void paintCaptions(QPainter& painter) const;

    Contents m_contents;
    PictureStyle m_style;
    std::optional<QTransform> m_placement; // nothing: fitted
    std::optional<std::uint64_t> m_marked;
    std::optional<QPointF> m_pointer;
    std::array<std::optional<Refinement>, 2> m_refinements; // for the two sides of a wipe
    double m_wipeShare = 0.5;
    bool m_isWiping = false;
    bool m_feedsPointer = false;
};

} // namespace kp
