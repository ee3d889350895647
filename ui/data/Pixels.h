#pragma once

#include "core/data/Array.h"

#include <QImage>

namespace kp {

/// How numbers become colours.
struct PixelMapping {
    double black = 0;
    double white = 1;
    int onlyLeaf = -1; ///< shown as grey; -1 for all channels
    std::uint64_t slice = 0;
};

/// Every `step`-th pixel of a part of the array, so that the cost depends on the view and not on the picture.
/// NaN and infinities are magenta.
QImage renderPixels(const Array& array, const QRect& part, int step, const PixelMapping& mapping);

} // namespace kp
