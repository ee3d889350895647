#pragma once

#include "core/data/Array.h"

#include <QImage>

#include <stop_token>

namespace kp {

enum class ColourMap { Grey, Viridis, Diverging };

/// How numbers become colours.
struct PixelMapping {
    double black = 0;
    double white = 1;
    double exposure = 0; ///< in stops
    bool isSrgb = false; ///< encodes linear values for the screen
    bool usesAlpha = true;
    int onlyLeaf = -1;               ///< -1 for all channels
    ColourMap map = ColourMap::Grey; ///< for one channel
    std::uint64_t slice = 0;

    bool showsOneChannel(const ElementType& type) const;
    bool operator==(const PixelMapping&) const = default;
};

struct PixelSource {
    Array array;
    Array subtracted; ///< if not null, the difference is shown: signed for one channel, else its size
    Array presence;
};

constexpr QRgb nonFiniteColour = 0xffff00ff;
constexpr QRgb absentColour = 0xffff9a1f;

/// Every `step`-th pixel of a part of the array, so that the cost depends on the view and not on the picture.
QImage renderPixels(const PixelSource& source, const QRect& part, int step, const PixelMapping& mapping);

/// A part of the array in fewer pixels, each the mean of all that it covers. Incomplete if it was stopped.
QImage renderReduced(const PixelSource& source, const QRect& part, const QSize& size, const PixelMapping& mapping,
                     const std::stop_token& stop = {});

const std::array<QRgb, 256>& colourMapTable(ColourMap map);
/// Black or white, whichever can be read on it.
QColor inkOn(QRgb colour);

} // namespace kp
