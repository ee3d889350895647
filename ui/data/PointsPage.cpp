#include "ui/data/PointsPage.h"

#include "core/data/InputError.h"
#include "ui/Plot.h"
#include "ui/Widgets.h"
#include "ui/data/PointsView.h"

namespace kp {

PointsPage::PointsPage()
    : m_view(new PointsView), m_axes{narrowComboBox("pointsX", "The component that goes across"),
                                     narrowComboBox("pointsY", "The component that goes up"),
                                     narrowComboBox("pointsZ", "A third component, for a view that a drag turns")},
      m_colour(narrowComboBox("pointsColour", "What colours the points")),
      m_equal(textButton("Equal", "Gives all axes the same scale"))
{
    QToolButton* fit = textButton("Fit", "Show all points (0, or a double click)");
    m_equal->setCheckable(true);
    m_equal->setChecked(true);
    fillWith(this,
             columnOf({rowOf({m_axes[0], m_axes[1], m_axes[2], m_colour, nullptr, m_equal, fit}, -1, 3), m_view}, 1));
    setFocusProxy(m_view);
    for (QComboBox* box : {m_axes[0], m_axes[1], m_axes[2], m_colour})
        connect(box, &QComboBox::activated, this, [this, box] { restyle(box != m_colour); });
    connect(m_equal, &QToolButton::toggled, this, [this] { restyle(false); });
    connect(fit, &QToolButton::clicked, m_view, &PointsView::fitRequested);
    connect(m_view, &PointsView::fitRequested, this, [this] { restyle(true); });
    connect(m_view, &PointsView::pointChosen, this, [this](std::uint64_t index) {
        emit selected({index, static_cast<std::size_t>(m_axes[0]->currentIndex())});
    });
}

void PointsPage::chooseLeaves(const QStringList& names)
{
    static const QRegularExpression position(R"((^|\.)(pos|p\b|at\b|loc|point|x$))",
                                             QRegularExpression::CaseInsensitiveOption);
    const auto first =
        static_cast<int>(std::clamp<qsizetype>(names.indexOf(names.filter(position).value(0)), 0, names.size() - 2));
    for (QComboBox* box : {m_axes[0], m_axes[1], m_axes[2], m_colour})
        box->clear();
    m_axes[0]->addItems(names);
    m_axes[1]->addItems(names);
    m_axes[2]->addItems(QStringList{"flat"} + names);
    m_colour->addItems(QStringList{"plain", "density"} + names);
    m_axes[0]->setCurrentIndex(first);
    m_axes[1]->setCurrentIndex(first + 1);
}

void PointsPage::present(const Contents& contents, const Analysis* analysis)
{
    const ElementType& type = contents.array.type();
    if (m_contents.array.isNull() || !type.hasLayoutOf(m_contents.array.type()) || contents.name != m_contents.name) {
        chooseLeaves(type.leafNames().mid(0, 256));
        m_statistics.clear();
    }
    m_contents = contents;
    const bool isFirst = m_statistics.empty();
    if (analysis)
        m_statistics = analysis->statistics;
    restyle(analysis && (isFirst || (!contents.isLaterFrame && hasOutgrownItsBox())));
}

/// Or has shrunk to a small part of it. Where the user has zoomed or panned, it stays.
bool PointsPage::hasOutgrownItsBox() const
{
    const PointCloud cloud = m_view->cloud();
    bool isSmall = true;
    bool isOutside = false;
    for (int axis = 0; axis < (cloud.isSpatial() ? 3 : 2); ++axis) {
        const Statistics& values = m_statistics[cloud.leaves[axis]];
        isOutside |= values.min < cloud.box[axis].low || values.max > cloud.box[axis].high;
        isSmall &= values.max - values.min < (cloud.box[axis].high - cloud.box[axis].low) / 4;
    }
    return (isOutside || isSmall) && cloud.zoom == 1 && cloud.pan.isNull();
}

void PointsPage::restyle(bool fits)
{
    PointCloud cloud = m_view->cloud();
    const int colouring = m_colour->currentIndex() + PointCloud::Plain;
    cloud.array = m_statistics.empty() ? Array() : m_contents.array;
    cloud.presence = m_contents.presence;
    cloud.leaves = {m_axes[0]->currentIndex(), m_axes[1]->currentIndex(), m_axes[2]->currentIndex() - 1};
    cloud.hasEqualAxes = m_equal->isChecked();
    if (!m_statistics.empty() && colouring >= 0) {
        const Interval values{m_statistics[colouring].min, m_statistics[colouring].max};
        const bool goesOn = m_contents.isLaterFrame && !fits && colouring == cloud.colouring;
        cloud.colourRange = goesOn ? Interval{std::min(values.low, cloud.colourRange.low),
                                              std::max(values.high, cloud.colourRange.high)}
                                   : values;
    }
    cloud.colouring = colouring;
    for (int axis = 0; fits && !m_statistics.empty() && axis < (cloud.isSpatial() ? 3 : 2); ++axis) {
        const QCPRange room = Plot::roomFor(m_statistics[cloud.leaves[axis]].min, m_statistics[cloud.leaves[axis]].max);
        cloud.box[axis] = {room.lower, room.upper};
        cloud.zoom = 1;
        cloud.pan = {};
    }
    for (int axis = 0; !m_statistics.empty() && cloud.zoom == 1 && axis < (cloud.isSpatial() ? 3 : 2); ++axis) {
        const Statistics& values = m_statistics[cloud.leaves[axis]];
        if (Interval& side = cloud.box[axis]; values.min > side.high || values.max < side.low) // all have left it
            side = {std::min(side.low, values.min), std::max(side.high, values.max)};
    }
    m_view->setCloud(cloud);
}

void PointsPage::select(Spot spot)
{
    m_view->mark(spot.index);
}

QWidget* PointsPage::canvas()
{
    return m_view;
}

std::function<QImage(const Array&)> PointsPage::framePainter() const
{
    return [shown = m_view->cloud()](const Array& frame) {
        if (shown.array.isNull() || !frame.type().hasLayoutOf(shown.array.type()))
            throw InputError("the data no longer has the type that is shown; run it first");
        PointCloud cloud = shown;
        cloud.array = frame;
        cloud.presence = {};
        return cloud.render();
    };
}

} // namespace kp
