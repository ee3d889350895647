#pragma once

#include "ui/step/Stepper.h"

class QSlider;

namespace kp {

/// Under the editor while there is a recording: the buttons for stepping, and a slider over all of it.
class StepBar : public QWidget {
public:
    StepBar(Stepper& stepper, const QList<QAction*>& commands);

private:
    void refresh();

    Stepper& m_stepper;
    QSlider* m_slider;
    QLabel* m_position = new QLabel;
};

} // namespace kp
