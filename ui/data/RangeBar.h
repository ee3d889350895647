#pragma once

#include "ui/data/Pixels.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace kp {

/// A picture's legend, whose two ends can be typed over.
class RangeBar : public QWidget {
    Q_OBJECT

public:
    RangeBar();

    void showMapping(const PixelMapping& mapping, bool isAutomatic);

signals:
    void rangeTyped(double black, double white);
    void automaticChosen(bool isOn);

private:
    class Legend;

    QLineEdit* m_black;
    QLineEdit* m_white;
    Legend* m_legend;
    QToolButton* m_automatic;
    PixelMapping m_mapping;
};

} // namespace kp
