#include "ui/data/PicturePage.h"

#include "core/data/formats/Picture.h"
#include "ui/Widgets.h"
#include "ui/data/RangeBar.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMenu>

namespace kp {

PicturePage::PicturePage()
    : m_channel(narrowComboBox("channel", "The channels to show")), m_exposure(new QDoubleSpinBox),
      m_range(new RangeBar)
{
    m_exposure->setObjectName("exposure");
    m_exposure->setToolTip("Exposure: each stop doubles the brightness");
    m_exposure->setAccessibleName("Exposure");
    m_exposure->setRange(-30, 30);
    m_exposure->setDecimals(1);
    m_exposure->setSingleStep(0.5);
    m_exposure->setSuffix(" EV");
    m_exposure->setMinimumWidth(50);
    QToolButton* fit = textButton("Fit", "Fit the picture to the view (0)");
    QToolButton* actual = textButton("1:1", "One pixel for each element (1)");
    m_comparison = comparisonRow();
    fillWith(this,
             columnOf({rowOf({m_channel, menuButton("Colours", colourMenu()), m_exposure, nullptr, fit, actual}, -1, 3),
                       m_comparison, m_view, m_range},
                      2));
    setFocusProxy(m_view);

    connect(fit, &QToolButton::clicked, m_view, &ImageView::fit);
    connect(actual, &QToolButton::clicked, m_view, &ImageView::showActualSize);
    connect(m_channel, &QComboBox::activated, this, &PicturePage::restyle);
    connect(m_exposure, &QDoubleSpinBox::valueChanged, this, &PicturePage::restyle);
    connect(m_range, &RangeBar::rangeTyped, this, [this](double black, double white) {
        m_isColourRangeOpen &= isDifference();
        colouring() = {false, {black, white}, colouring().map};
        restyle();
    });
    connect(m_range, &RangeBar::automaticChosen, this, [this](bool isOn) {
        const Scalar scalar = m_contents.array.type().leaves.front().scalar;
        m_isColourRangeOpen &= isDifference();
        colouring() = {isOn, {0, scalar.isInteger() ? 255.0 : 1.0}, colouring().map};
        restyle();
    });
    connect(m_view, &ImageView::probed, this, &ViewerPage::probed);
    connect(m_view, &ImageView::elementChosen, this, [this](std::uint64_t index) {
        emit selected({index, static_cast<std::size_t>(std::max(m_style.mapping.onlyLeaf, 0))});
    });
}

QMenu* PicturePage::colourMenu()
{
    auto* menu = new QMenu(this);
    auto* maps = new QActionGroup(menu);
    for (const char* title : {"Grey", "Viridis", "Diverging"}) {
        m_maps.append(
            maps->addAction(addSwitch(menu, title, false, [this, map = static_cast<ColourMap>(m_maps.size())] {
                colouring().map = map;
                if (!m_style.mapping.showsOneChannel(m_contents.array.type()) && map != ColourMap::Grey)
                    m_channel->setCurrentIndex(1); // a map is for one channel
                restyle();
            })));
    }
    menu->addSeparator();
    const auto addFlag = [&](const char* title, bool& flag) {
        return addSwitch(menu, title, flag, [this, &flag] {
            flag = !flag;
            restyle();
        });
    };
    addFlag("Linear to sRGB", m_style.mapping.isSrgb);
    addFlag("Alpha Is Transparency", m_style.mapping.usesAlpha);
    m_groups = addFlag("Work-Group Grid", m_style.showsGroups);
    return menu;
}

QWidget* PicturePage::comparisonRow()
{
    QToolButton* flip = textButton("Flip", "Show one and then the other; press again, or Space, to change");
    QToolButton* wipe = textButton("Wipe", "Show both, with a divider to drag");
    QToolButton* difference = textButton("Difference", "Show one minus the other");
    auto* group = new QButtonGroup(this);
    for (const auto& [button, mode] :
         {std::pair{flip, Comparing::First}, {wipe, Comparing::Wipe}, {difference, Comparing::Difference}}) {
        button->setCheckable(true);
        group->addButton(button, static_cast<int>(mode));
    }
    wipe->setChecked(true);
    m_style.comparing = Comparing::Wipe;
    connect(group, &QButtonGroup::idClicked, this, [this](int id) {
        const auto mode = static_cast<Comparing>(id);
        m_style.comparing = mode == Comparing::First && m_style.comparing == mode ? Comparing::Second : mode;
        restyle();
    });
    m_view->addAction("Flip", QKeySequence("Space"), flip, &QToolButton::click)->setShortcutContext(Qt::WidgetShortcut);
    return rowOf({flip, wipe, difference, nullptr}, -1, 3);
}

void PicturePage::present(const Contents& contents, const Analysis* analysis)
{
    const ElementType& type = contents.array.type();
    if (m_contents.array.isNull() || contents.name != m_contents.name || !type.hasLayoutOf(m_contents.array.type())) {
        const QStringList leaves = type.leafNames().mid(0, 256);
        m_channel->clear();
        m_channel->addItems(leaves.size() > 4 ? leaves : QStringList{"All"} + leaves);
        m_channel->setVisible(leaves.size() > 1);
        // Only colours have a range that goes without saying.
        const Scalar scalar = type.leaves.front().scalar;
        m_plain.isAutomatic = !scalar.isNormalized() && scalar != scalars::uint8 &&
                              (leaves.size() < 3 || leaves.size() > 4 || scalar.isInteger());
        m_plain.range = {0, scalar.isInteger() ? 255.0 : 1.0};
        m_isColourRangeOpen = !m_plain.isAutomatic && scalar.encoding == Scalar::Encoding::Float;
        m_analysis.reset();
    }
    m_contents = contents;
    if (analysis)
        m_analysis = *analysis;
    if (analysis && m_isColourRangeOpen) {
        // A few highlights above 1 are no reason to darken all the rest.
        const Statistics colours = merged({analysis->statistics.begin(), analysis->statistics.begin() + 3});
        m_plain.isAutomatic = std::abs(colours.mean - 0.5) + colours.deviation() > 1.5;
        m_plain.range = m_plain.isAutomatic ? m_plain.range : Interval{0, 1};
    }
    m_comparison->setVisible(!contents.other.isNull());
    m_groups->setEnabled(contents.workGroup.count() > 0);
    m_groups->setText(m_groups->isEnabled() ? "Work-Group Grid" : "Work-Group Grid (the launch has no local size)");
    restyle();
}

std::function<QImage(const Array&)> PicturePage::framePainter() const
{
    return [mapping = m_style.mapping](const Array& frame) {
        const Extent& extent = frame.extent();
        checkPictureSize(extent, {});
        if (mapping.slice >= extent.depth() || mapping.onlyLeaf >= std::ssize(frame.type().leaves))
            throw InputError("the data no longer has the shape that is shown; run it first");
        return renderPixels({frame}, {0, 0, static_cast<int>(extent.width()), static_cast<int>(extent.height())}, 1,
                            mapping);
    };
}

void PicturePage::setSlice(std::uint64_t slice)
{
    m_style.mapping.slice = slice;
    if (!m_contents.array.isNull())
        restyle();
}

Interval PicturePage::automaticRange(bool isCentred) const
{
    const ElementType& type = m_contents.array.type();
    const bool isOne = m_style.mapping.showsOneChannel(type);
    Statistics all;
    for (std::size_t leaf = 0; leaf < type.leaves.size(); ++leaf) {
        if (isOne ? std::cmp_equal(leaf, std::max(m_style.mapping.onlyLeaf, 0)) : pictureChannels(type)[leaf] != 3)
            all.merge(m_analysis->statistics[leaf]);
    }
    const double reach = isDifference() ? m_analysis->distance.largestError : std::max(-all.min, all.max);
    if (isCentred || isDifference())
        return {!isCentred && !isOne ? 0 : reach > 0 ? -reach : -1, reach > 0 ? reach : 1};
    const double low = all.min < all.max ? all.min : std::min(all.min, 0.0);
    return {low, all.max > low ? all.max : std::max(low + 1, low / 2)};
}

void PicturePage::restyle()
{
    PixelMapping& mapping = m_style.mapping;
    const ElementType& type = m_contents.array.type();
    mapping.onlyLeaf = m_channel->currentIndex() - (type.leaves.size() > 4 ? 0 : 1);
    mapping.map = mapping.showsOneChannel(type) ? colouring().map : ColourMap::Grey;
    if (colouring().isAutomatic && m_analysis)
        colouring().range = automaticRange(mapping.map == ColourMap::Diverging);
    mapping.black = colouring().range.low;
    mapping.white = colouring().range.high;
    mapping.exposure = m_exposure->value();
    m_maps[static_cast<int>(mapping.map)]->setChecked(true);
    m_range->showMapping(mapping, colouring().isAutomatic);
    m_view->setContents(m_contents, m_style);
}

} // namespace kp
