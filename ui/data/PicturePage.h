#pragma once

#include "core/data/Series.h"
#include "ui/data/ImageView.h"
#include "ui/data/ViewerPage.h"

class QButtonGroup;
class QComboBox;
class QDoubleSpinBox;

namespace kp {

class RangeBar;

/// The picture, with the controls for its colours and for comparing it.
class PicturePage : public ViewerPage {
public:
    PicturePage();

    void present(const Contents& contents, const Analysis* analysis) override;
    void select(Spot spot) override { m_view->mark(spot.index); }
    void setSlice(std::uint64_t slice) override;
    QWidget* canvas() override { return m_view; }
    std::function<QImage(const Array&)> framePainter() const override;
    ImageView& view() { return *m_view; }

private:
    /// The picture and its difference from another each have their own.
    struct Colouring {
        bool isAutomatic = true;
        Interval range{0, 1};
        ColourMap map = ColourMap::Grey;
    };

    QMenu* colourMenu();
    QWidget* comparisonRow();
    Colouring& colouring() { return isDifference() ? m_difference : m_plain; }
    bool isDifference() const { return m_style.comparing == Comparing::Difference && !m_contents.other.isNull(); }
    Interval automaticRange(bool isCentred) const;
    void restyle();

    ImageView* m_view = new ImageView;
    QComboBox* m_channel;
    QDoubleSpinBox* m_exposure;
    RangeBar* m_range;
    QWidget* m_comparison = nullptr;
    QList<QAction*> m_maps;
    QAction* m_groups = nullptr;

    Contents m_contents;
    std::optional<Analysis> m_analysis; // the newest there is, so that an animation's range does not flicker
    PictureStyle m_style;
    Colouring m_plain;
    bool m_isColourRangeOpen = false; // floats are taken for colours from 0 to 1 until they or the user say otherwise
    Colouring m_difference{.map = ColourMap::Diverging};
};

} // namespace kp
