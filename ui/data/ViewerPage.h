#pragma once

#include "ui/data/Contents.h"

#include <QWidget>

namespace kp {

/// One way to look at contents: a picture, a table, a plot, statistics or points. A page keeps its zoom and position
/// for as long as the size stays the same.
class ViewerPage : public QWidget {
    Q_OBJECT

public:
    /// `analysis` is null until it is ready; then the same contents come again.
    virtual void present(const Contents& contents, const Analysis* analysis) = 0;
    /// Marks the element and brings it into view, without a signal.
    virtual void select(Spot) {}
    virtual void setSlice(std::uint64_t) {}
    /// The part that can fill the screen. Null if there is none.
    virtual QWidget* canvas() { return nullptr; }
    /// Draws other contents of the same type as that is drawn now, on any thread. Null without a canvas.
    virtual std::function<QImage(const Array&)> framePainter() const { return {}; }

signals:
    void selected(kp::Spot spot);
    /// For the line below the view.
    void probed(const QString& text);
};

} // namespace kp
