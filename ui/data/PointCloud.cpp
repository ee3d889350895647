#include "ui/data/PointCloud.h"

#include "core/data/Phrase.h"
#include "core/data/Scan.h"
#include "ui/data/Pixels.h"

#include <QPainter>

namespace kp {
namespace {

constexpr QMargins axisRoom(52, 8, 10, 22);

QRect areaOf(const PointCloud& cloud)
{
    return QRect({}, cloud.size) - (cloud.isSpatial() ? QMargins() : axisRoom);
}

double middleOf(const Interval& range)
{
    return range.low / 2 + range.high / 2;
}

/// From the data to the widget: x, y, and the distance from the eye.
class Projection {
public:
    explicit Projection(const PointCloud& cloud) : m_origin(cloud.centre() + cloud.pan)
    {
        const QRect area = areaOf(cloud);
        const int axes = cloud.isSpatial() ? 3 : 2;
        for (int axis = 0; axis < axes; ++axis) {
            m_middle[axis] = middleOf(cloud.box[axis]);
            const double room = axes == 3   ? std::min(area.width(), area.height()) / 1.7
                                : axis == 0 ? area.width()
                                            : area.height();
            m_scale[axis] = cloud.zoom * std::max(room, 1.0) / 2 / (cloud.box[axis].high / 2 - cloud.box[axis].low / 2);
        }
        if (cloud.hasEqualAxes)
            std::fill_n(m_scale.begin(), axes, *std::min_element(m_scale.begin(), m_scale.begin() + axes));
        const double yaw = axes == 3 ? cloud.yaw : 0;
        const double pitch = axes == 3 ? cloud.pitch : 0;
        m_rows = {{{std::cos(yaw), 0, std::sin(yaw)},
                   {-std::sin(pitch) * std::sin(yaw), -std::cos(pitch), std::sin(pitch) * std::cos(yaw)},
                   {std::cos(pitch) * std::sin(yaw), -std::sin(pitch), -std::cos(pitch) * std::cos(yaw)}}};
    }

    PointCloud::Point operator()(const PointCloud::Point& point) const
    {
        PointCloud::Point seen{m_origin.x(), m_origin.y(), 0};
        for (int axis = 0; axis < 3; ++axis) {
            const double scaled = (point[axis] - m_middle[axis]) * m_scale[axis];
            for (int row = 0; row < 3; ++row)
                seen[row] += m_rows[row][axis] * scaled;
        }
        return seen;
    }

    /// In a plane.
    double valueAt(int axis, double pixel) const
    {
        return m_middle[axis] + (axis == 0 ? pixel - m_origin.x() : m_origin.y() - pixel) / m_scale[axis];
    }

private:
    QPointF m_origin;
    PointCloud::Point m_middle{};
    PointCloud::Point m_scale{};
    std::array<PointCloud::Point, 3> m_rows{};
};

/// Calls `use(index, seen, shade)` for the points that have a value.
template <class Use>
void forEachPoint(const PointCloud& cloud, std::uint64_t step, const std::stop_token& stop, Use use)
{
    const Projection project(cloud);
    std::vector<std::array<double, scanBlock>> columns(4);
    const std::array leaves{cloud.leaves[0], cloud.leaves[1], cloud.leaves[2], cloud.colouring};
    forBlocks(0, (cloud.array.count() + step - 1) / step, stop, [&](std::uint64_t first, std::size_t count) {
        for (std::size_t column = 0; column < leaves.size(); ++column) {
            if (leaves[column] >= 0)
                loadDoubles(cloud.array, leaves[column], first * step, {columns[column].data(), count}, step);
        }
        for (std::size_t at = 0; at < count; ++at) {
            if (isPresent(cloud.presence, (first + at) * step))
                use((first + at) * step, project({columns[0][at], columns[1][at], columns[2][at]}), columns[3][at]);
        }
    });
}

std::vector<double> ticksBetween(double low, double high, int most)
{
    const double least = (high - low) / std::max(most, 1);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double step = power * (least > 5 * power ? 10 : least > 2 * power ? 5 : 2);
    std::vector<double> ticks;
    for (int index = 0; index <= most && (std::ceil(low / step) + index) * step <= high; ++index)
        ticks.push_back((std::ceil(low / step) + index) * step + 0.0);
    return ticks;
}

void drawGrid(QPainter& painter, const PointCloud& cloud)
{
    const Projection project(cloud);
    const QRectF area = areaOf(cloud);
    const auto draw = [&](const QLineF& line, const QRectF& label, Qt::Alignment alignment, double tick) {
        painter.setPen(cloud.grid);
        painter.drawLine(line);
        painter.setPen(cloud.ink);
        painter.drawText(label, static_cast<int>(alignment), QString::number(tick, 'g', 5));
    };
    for (const double tick :
         ticksBetween(project.valueAt(0, area.left()), project.valueAt(0, area.right()), qRound(area.width() / 70))) {
        const double x = project({tick, middleOf(cloud.box[1]), 0})[0];
        draw({x, area.top(), x, area.bottom()}, {x - 40, area.bottom() + 3, 80, 18}, Qt::AlignHCenter, tick);
    }
    for (const double tick :
         ticksBetween(project.valueAt(1, area.bottom()), project.valueAt(1, area.top()), qRound(area.height() / 70))) {
        const double y = project({middleOf(cloud.box[0]), tick, 0})[1];
        draw({area.left(), y, area.right(), y}, {0, y - 9, area.left() - 4, 18}, Qt::AlignRight | Qt::AlignVCenter,
             tick);
    }
}

void drawBox(QPainter& painter, const PointCloud& cloud)
{
    const auto corner = [&](int bits) {
        PointCloud::Point point{};
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = bits & 1 << axis ? cloud.box[axis].high : cloud.box[axis].low;
        return cloud.positionOf(point);
    };
    painter.setRenderHint(QPainter::Antialiasing);
    const QStringList names = cloud.array.type().leafNames();
    for (int axis = 0; axis < 3; ++axis) {
        for (int bits = 0; bits < 8; ++bits) {
            painter.setPen(bits == 0 ? cloud.ink : cloud.grid);
            if (!(bits & 1 << axis))
                painter.drawLine(corner(bits), corner(bits | 1 << axis));
        }
        painter.setPen(cloud.ink);
        painter.drawText(QRectF(corner(1 << axis) - QPointF(70, 18), QSizeF(140, 18)), Qt::AlignCenter,
                         phrase("%1 = %2", names[cloud.leaves[axis]], QString::number(cloud.box[axis].high, 'g', 3)));
    }
}

/// Fewer points are larger. A density needs them to overlap.
std::vector<QPoint> dotShape(const PointCloud& cloud)
{
    const std::uint64_t count = cloud.array.count();
    const double radius = cloud.pixelRatio *
                          (count <= 5000     ? 2.3
                           : count <= 50'000 ? 1.1
                                             : 0.4) *
                          (cloud.colouring == PointCloud::Density ? 3 : 1);
    std::vector<QPoint> offsets;
    for (int y = -qRound(radius); y <= qRound(radius); ++y) {
        for (int x = -qRound(radius); x <= qRound(radius); ++x) {
            if (x * x + y * y <= radius * radius)
                offsets.emplace_back(x, y);
        }
    }
    return offsets;
}

} // namespace

PointCloud::Point PointCloud::pointOf(std::uint64_t index) const
{
    Point point{};
    for (int axis = 0; axis < (isSpatial() ? 3 : 2); ++axis)
        point[axis] = array.at(index, leaves[axis]).toDouble();
    return point;
}

QPointF PointCloud::positionOf(const Point& point) const
{
    const Point seen = Projection(*this)(point);
    return {seen[0], seen[1]};
}

QPointF PointCloud::centre() const
{
    return QRectF(areaOf(*this)).center();
}

std::optional<std::uint64_t> PointCloud::nearestTo(const QPointF& position) const
{
    std::optional<std::uint64_t> nearest;
    double least = 12 * 12;
    forEachPoint(*this, 1, {}, [&](std::uint64_t index, const Point& seen, double) {
        const QPointF offset = QPointF(seen[0], seen[1]) - position;
        if (const double distance = QPointF::dotProduct(offset, offset); distance < least) {
            least = distance;
            nearest = index;
        }
    });
    return nearest;
}

QImage PointCloud::render(std::uint64_t step, const std::stop_token& stop) const
{
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(background);
    QPainter painter(&image);
    isSpatial() ? drawBox(painter, *this) : drawGrid(painter, *this);
    painter.end();

    const QRect area = QTransform::fromScale(pixelRatio, pixelRatio).mapRect(areaOf(*this)) & image.rect();
    const std::vector<QPoint> shape = dotShape(*this);
    const std::array<QRgb, 256>& colours = colourMapTable(ColourMap::Viridis);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    // How many points a pixel has, or how near the nearest is.
    std::vector<float> levels(static_cast<std::size_t>(image.width()) * image.height(),
                              colouring == Density ? 0 : INFINITY);
    std::uint64_t outside = 0;
    forEachPoint(*this, step, stop, [&](std::uint64_t, const Point& seen, double shade) {
        const double x = seen[0] * pixelRatio;
        const double y = seen[1] * pixelRatio;
        if (!(x >= area.left() && x <= area.right() + 1 && y >= area.top() && y <= area.bottom() + 1))
            return void(++outside);
        const QRgb colour = colouring < 0          ? dot.rgb()
                            : std::isfinite(shade) ? colours[colourRange.partOf(std::min(shade, colourRange.high), 256)]
                                                   : nonFiniteColour;
        for (const QPoint& offset : shape) {
            const QPoint pixel = QPoint(static_cast<int>(x), static_cast<int>(y)) + offset;
            const std::size_t at = static_cast<std::size_t>(pixel.y()) * image.width() + pixel.x();
            if (!area.contains(pixel))
                continue;
            if (colouring == Density) {
                ++levels[at];
            } else if (seen[2] <= levels[at]) {
                levels[at] = static_cast<float>(seen[2]);
                pixels[at] = colour;
            }
        }
    });
    const double most = colouring == Density ? std::log1p(std::ranges::max(levels)) : 0;
    for (std::size_t at = 0; most > 0 && at < levels.size(); ++at)
        pixels[at] = levels[at] > 0 ? colours[Interval{0, most}.partOf(std::log1p(levels[at]), 256)] : pixels[at];

    QStringList notes;
    if (colouring >= 0)
        notes.append(phrase("dark %1 to bright %2", QString::number(colourRange.low, 'g', 3),
                            QString::number(colourRange.high, 'g', 3)));
    if (step > 1)
        notes.append(phrase("one point in %1", step));
    else if (outside > 0)
        notes.append(phrase("%1 out of sight", outside));
    painter.begin(&image);
    painter.setPen(ink);
    painter.drawText(areaOf(*this).adjusted(4, 2, -4, 0), Qt::AlignRight, notes.join(" · "));
    painter.end();
    return image;
}

} // namespace kp
