#include "ui/data/Pixels.h"

#include "core/data/formats/Picture.h"

#include <cmath>

namespace kp {

QImage renderPixels(const Array& array, const QRect& part, int step, const PixelMapping& mapping)
{
    const std::vector<Leaf>& leaves = array.type().leaves;
    const bool isGrey = mapping.onlyLeaf >= 0 || leaves.size() == 1 || leaves.size() > 4;
    const std::vector<int> channels = isGrey ? std::vector{0} : pictureChannels(array.type());
    const std::size_t firstLeaf = std::clamp<std::size_t>(std::max(mapping.onlyLeaf, 0), 0, leaves.size() - 1);
    const double scale = 255 / (mapping.white - mapping.black);
    const Extent& extent = array.extent();

    QImage image((part.width() + step - 1) / step, (part.height() + step - 1) / step, QImage::Format_ARGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        const std::uint64_t row =
            (mapping.slice * extent.height() + part.y() + static_cast<std::uint64_t>(y) * step) * extent.width() +
            part.x();
        for (int x = 0; x < image.width(); ++x) {
            std::array<int, 4> rgba{0, 0, 0, 255};
            bool isFinite = true;
            for (std::size_t leaf = 0; leaf < channels.size(); ++leaf) {
                const double value = array.at(row + static_cast<std::uint64_t>(x) * step, firstLeaf + leaf).toDouble();
                const bool isAlpha = channels[leaf] == 3; // the range is for the colours alone
                const double level = !isAlpha                          ? (value - mapping.black) * scale
                                     : leaves[leaf].scalar.isInteger() ? value
                                                                       : value * 255;
                isFinite &= std::isfinite(value);
                rgba[channels[leaf]] = level > 0 ? static_cast<int>(std::min(level, 254.5) + 0.5)
                                                 : 0; // NOLINT(bugprone-incorrect-roundings)
            }
            line[x] = !isFinite ? qRgb(255, 0, 255)
                      : isGrey  ? qRgb(rgba[0], rgba[0], rgba[0])
                                : qRgba(rgba[0], rgba[1], rgba[2], rgba[3]);
        }
    }
    return image;
}

} // namespace kp
