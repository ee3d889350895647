#include "ui/data/Pixels.h"

#include "core/data/Scan.h"
#include "core/data/Series.h"
#include "core/data/formats/Picture.h"

#include <cstring>
#include <numeric>

namespace kp {
namespace {

constexpr int alphaLane = 3;
constexpr int srgbSteps = 8191;

std::array<QRgb, 256> gradientThrough(const std::vector<QRgb>& stops)
{
    std::array<QRgb, 256> table{};
    for (std::size_t level = 0; level < table.size(); ++level) {
        const double place = static_cast<double>(level * (stops.size() - 1)) / 255;
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        const auto mix = [&](int (*channel)(QRgb)) {
            return qRound(std::lerp(double(channel(stops[stop])), double(channel(stops[stop + 1])),
                                    place - static_cast<double>(stop)));
        };
        table[level] = qRgb(mix(qRed), mix(qGreen), mix(qBlue));
    }
    return table;
}

const std::vector<std::uint8_t>& srgbTable()
{
    static const std::vector<std::uint8_t> table = [] {
        std::vector<std::uint8_t> levels;
        for (int step = 0; step <= srgbSteps; ++step) {
            const double linear = static_cast<double>(step) / srgbSteps;
            levels.push_back(
                qRound(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
        }
        return levels;
    }();
    return table;
}

/// Turns rows of an array into rows of colours, one channel after the other.
class RowPainter {
public:
    RowPainter(const PixelSource& source, const PixelMapping& mapping, int width, int step)
        : m_source(source), m_mapping(mapping), m_step(step), m_isOne(mapping.showsOneChannel(source.array.type())),
          m_channels(m_isOne ? std::vector{0} : pictureChannels(source.array.type())), m_values(width), m_others(width),
          m_levels(width), m_oddities(width)
    {
    }

    void paint(std::uint64_t first, QRgb* line)
    {
        const bool isDifference = !m_source.subtracted.isNull();
        const std::size_t width = m_values.size();
        std::fill_n(line, width, qRgb(0, 0, 0));
        std::ranges::fill(m_oddities, 0);
        for (std::size_t leaf = 0; leaf < m_channels.size(); ++leaf) {
            const int channel = m_channels[leaf];
            load(first, m_isOne ? std::max(m_mapping.onlyLeaf, 0) : leaf);
            toLevels(channel == alphaLane && !isDifference);
            if (m_isOne) {
                const std::array<QRgb, 256>& colours = colourMapTable(m_mapping.map);
                std::ranges::transform(m_levels, line, [&](std::uint32_t level) { return colours[level]; });
            } else if (channel != alphaLane) {
                for (std::size_t x = 0; x < width; ++x)
                    line[x] |= m_levels[x] << (16 - 8 * channel);
            } else if (isDifference) { // shown as grey, since transparency would hide it
                for (std::size_t x = 0; x < width; ++x)
                    line[x] |= m_levels[x] * 0x010101;
            } else if (m_mapping.usesAlpha) {
                for (std::size_t x = 0; x < width; ++x)
                    line[x] = (line[x] & 0xffffff) | m_levels[x] << 24;
            }
        }
        for (std::size_t x = 0; x < width; ++x)
            line[x] = m_oddities[x] != 0 ? nonFiniteColour : line[x];
        for (std::size_t x = 0; !m_source.presence.isNull() && x < width; ++x)
            line[x] = isPresent(m_source.presence, first + x * m_step) ? line[x] : absentColour;
    }

private:
    void load(std::uint64_t first, std::size_t leaf)
    {
        loadDoubles(m_source.array, leaf, first, m_values, m_step);
        if (m_source.subtracted.isNull())
            return;
        loadDoubles(m_source.subtracted, leaf, first, m_others, m_step);
        for (std::size_t x = 0; x < m_values.size(); ++x) {
            const bool isSame = m_values[x] == m_others[x] || (std::isnan(m_values[x]) && std::isnan(m_others[x]));
            m_values[x] = isSame ? 0 : m_isOne ? m_values[x] - m_others[x] : std::abs(m_values[x] - m_others[x]);
        }
    }

    /// The range, the exposure and sRGB are for the colours alone.
    void toLevels(bool isAlpha)
    {
        const Scalar scalar = m_source.array.type().leaves.front().scalar;
        const bool isSrgb = m_mapping.isSrgb && !isAlpha;
        const double top = isSrgb ? srgbSteps : 255;
        // The diverging map spreads from its middle.
        const double anchor = m_isOne && m_mapping.map == ColourMap::Diverging ? 0.5 : 0;
        const double origin = isAlpha ? 0 : std::lerp(m_mapping.black, m_mapping.white, anchor);
        const double opaque = !scalar.isInteger() ? 1 : scalar == scalars::uint16 ? 65535 : 255;
        const double scale =
            top * (isAlpha ? 1 / opaque : std::exp2(m_mapping.exposure) / (m_mapping.white - m_mapping.black));
        for (std::size_t x = 0; x < m_values.size(); ++x) {
            const double level = (m_values[x] - origin) * scale + (anchor * top + 0.5);
            m_oddities[x] += m_values[x] * 0; // NaN from then on, unless it is finite
            m_levels[x] = static_cast<std::int32_t>(level > 0 ? std::min(level, top) : 0);
        }
        if (isSrgb)
            std::ranges::transform(m_levels, m_levels.begin(),
                                   [&table = srgbTable()](std::uint32_t level) { return table[level]; });
    }

    const PixelSource& m_source;
    const PixelMapping& m_mapping;
    std::uint64_t m_step;
    bool m_isOne;
    std::vector<int> m_channels;
    std::vector<double> m_values;
    std::vector<double> m_others;
    std::vector<std::uint32_t> m_levels;
    std::vector<double> m_oddities;
};

/// For channels of one byte: the colours of all 256 values are worked out once, and then looked up.
class ByteRowPainter {
public:
    static bool suits(const PixelSource& source)
    {
        const auto scalar = source.array.type().commonScalar();
        return scalar && scalar->bytes == 1 && source.subtracted.isNull() && source.presence.isNull();
    }

    ByteRowPainter(const Array& array, const PixelMapping& mapping, int width, int step)
        : m_array(array), m_width(width), m_stride(step * array.type().sizeBytes)
    {
        const ElementType& type = array.type();
        PixelSource ramp{Array(array.typePtr(), Extent(m_colours.size()))};
        for (std::size_t value = 0; value < m_colours.size(); ++value)
            std::fill_n(ramp.array.element(value), type.sizeBytes, static_cast<std::byte>(value));
        RowPainter(ramp, mapping, static_cast<int>(m_colours.size()), 1).paint(0, m_colours.data());
        // A channel that the array lacks is the same in all those colours, so any leaf will do for it.
        const bool isOne = mapping.showsOneChannel(type);
        m_offsets.fill(type.leaves[isOne ? std::max(mapping.onlyLeaf, 0) : 0].offset);
        const std::vector<int> channels = isOne ? std::vector<int>() : pictureChannels(type);
        for (std::size_t leaf = 0; leaf < channels.size(); ++leaf)
            m_offsets[channels[leaf]] = type.leaves[leaf].offset;
    }

    void paint(std::uint64_t first, QRgb* line) const
    {
        const auto* pixel = reinterpret_cast<const std::uint8_t*>(m_array.element(first));
        const auto [red, green, blue, alpha] = m_offsets;
        for (std::size_t x = 0, at = 0; x < m_width; ++x, at += m_stride)
            line[x] = (m_colours[pixel[at + red]] & 0xff0000) | (m_colours[pixel[at + green]] & 0xff00) |
                      (m_colours[pixel[at + blue]] & 0xff) | (m_colours[pixel[at + alpha]] & 0xff000000);
    }

private:
    const Array& m_array;
    std::size_t m_width;
    std::size_t m_stride;
    std::array<QRgb, 256> m_colours{};
    std::array<std::size_t, 4> m_offsets{};
};

} // namespace

bool PixelMapping::showsOneChannel(const ElementType& type) const
{
    return onlyLeaf >= 0 || type.leaves.size() == 1 || type.leaves.size() > 4;
}

QImage renderPixels(const PixelSource& source, const QRect& part, int step, const PixelMapping& mapping)
{
    const Extent& extent = source.array.extent();
    QImage image((part.width() + step - 1) / step, (part.height() + step - 1) / step, QImage::Format_ARGB32);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    if (!pixels)
        return image;
    const bool isBytes = ByteRowPainter::suits(source);
    const int width = image.width();
    // Gives whether all of the rows are opaque.
    const auto paintRows = [&](std::uint64_t first, std::uint64_t end) {
        const auto paintWith = [&](auto rows) {
            for (std::uint64_t y = first; y < end; ++y)
                rows.paint((mapping.slice * extent.height() + part.y() + y * step) * extent.width() + part.x(),
                           pixels + y * width);
        };
        isBytes ? paintWith(ByteRowPainter(source.array, mapping, width, step))
                : paintWith(RowPainter(source, mapping, width, step));
        return qAlpha(std::reduce(pixels + first * width, pixels + end * width, ~QRgb{}, std::bit_and())) == 255;
    };
    const int pixelsWorthAThread = isBytes ? 500'000 : 60'000;
    if (std::ranges::count(inParallel(image.height(), pixelsWorthAThread / width + 1, paintRows), false) == 0)
        image.reinterpretAsFormat(QImage::Format_RGB32); // which is drawn much faster
    return image;
}

QImage renderReduced(const PixelSource& source, const QRect& part, const QSize& size, const PixelMapping& mapping,
                     const std::stop_token& stop)
{
    // Strip by strip across, and then down, so that the whole is never held.
    QImage narrow(size.width(), part.height(), QImage::Format_ARGB32_Premultiplied);
    const int rows = std::max(1, (1 << 20) / part.width());
    bool isOpaque = true;
    for (int top = 0; top < part.height() && !narrow.isNull() && !stop.stop_requested(); top += rows) {
        const QRect strip(part.x(), part.y() + top, part.width(), std::min(rows, part.height() - top));
        QImage pixels = renderPixels(source, strip, 1, mapping)
                            .scaled(size.width(), strip.height(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        if (pixels.hasAlphaChannel()) {
            isOpaque = false;
            pixels.convertTo(narrow.format());
        }
        std::memcpy(narrow.scanLine(top), pixels.constBits(), pixels.sizeInBytes());
    }
    if (isOpaque)
        narrow.reinterpretAsFormat(QImage::Format_RGB32);
    return narrow.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

const std::array<QRgb, 256>& colourMapTable(ColourMap map)
{
    static const std::array tables{
        gradientThrough({0x000000, 0xffffff}),
        gradientThrough({0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}),
        gradientThrough({0x2850b4, 0x86a9e6, 0xf2f2f2, 0xee9a7d, 0xb41e28})};
    return tables[static_cast<int>(map)];
}

QColor inkOn(QRgb colour)
{
    return qGray(colour) > 128 || qAlpha(colour) < 128 ? Qt::black : Qt::white;
}

} // namespace kp
