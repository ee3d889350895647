#pragma once

#include "core/data/Series.h"

#include <QImage>

namespace kp {

/// Elements as points in a plane or in space, and how they are seen. It is a value that any thread can draw.
struct PointCloud {
    enum Colouring { Plain = -2, Density = -1 };
    using Point = std::array<double, 3>;

    Array array;
    Array presence;
    std::array<int, 3> leaves{0, 1, -1}; ///< for x, y and z; -1 for none
    int colouring = Plain;               ///< or a leaf
    Interval colourRange{0, 1};
    std::array<Interval, 3> box{Interval{-1, 1}, Interval{-1, 1}, Interval{-1, 1}};
    bool hasEqualAxes = true;
    double yaw = -0.6; ///< around y, in radians
    double pitch = 0.4;
    double zoom = 1;
    QPointF pan;
    QSize size;
    double pixelRatio = 1;
    QColor background, ink, grid, dot;

    bool isSpatial() const { return leaves[2] >= 0; }
    Point pointOf(std::uint64_t index) const;
    QPointF positionOf(const Point& point) const;
    /// The middle of the area within the axes.
    QPointF centre() const;
    /// Of those within a few pixels.
    std::optional<std::uint64_t> nearestTo(const QPointF& position) const;
    /// Every `step`-th point, with the axes. Incomplete if it was stopped.
    QImage render(std::uint64_t step = 1, const std::stop_token& stop = {}) const;
};

} // namespace kp
