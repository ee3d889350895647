#pragma once

#include "ui/data/ViewerPage.h"

class QComboBox;
class QToolButton;

namespace kp {

class PointsView;

/// Particles: two or three components of each element as its place, between axes that stay as an animation goes on.
class PointsPage : public ViewerPage {
public:
    PointsPage();

    void present(const Contents& contents, const Analysis* analysis) override;
    void select(Spot spot) override;
    QWidget* canvas() override;
    std::function<QImage(const Array&)> framePainter() const override;

private:
    void chooseLeaves(const QStringList& names);
    void restyle(bool fits);
    bool hasOutgrownItsBox() const;

    PointsView* m_view;
    std::array<QComboBox*, 3> m_axes;
    QComboBox* m_colour;
    QToolButton* m_equal;
    Contents m_contents;
    std::vector<Statistics> m_statistics; // empty until the first are known
};

} // namespace kp
