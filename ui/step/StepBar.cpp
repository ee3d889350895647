#include "ui/step/StepBar.h"

#include "ui/Theme.h"

#include <QSlider>

namespace kp {

StepBar::StepBar(Stepper& stepper, const QList<QAction*>& commands)
    : m_stepper(stepper), m_slider(new QSlider(Qt::Horizontal))
{
    m_slider->setObjectName("steps");
    m_slider->setAccessibleName("The position in the recording");
    m_slider->setMinimumWidth(40);
    m_position->setObjectName("position");
    QWidget* stepping = buttonsFor(commands, [](QToolButton& button) {
        button.setAutoRepeat(true);
        button.setFocusPolicy(Qt::NoFocus);
    });
    QToolButton* close = iconButton("close", "End debugging");
    fillWith(this, rowOf({stepping, m_slider, m_position, close}, 1, 2));
    hide();
    connect(close, &QToolButton::clicked, &stepper, &Stepper::end);
    connect(m_slider, &QSlider::valueChanged, &stepper, [&stepper](int position) { stepper.goTo(position); });
    connect(&stepper, &Stepper::moved, this, &StepBar::refresh);
}

void StepBar::refresh()
{
    const Recording* recording = m_stepper.recording();
    setVisible(recording);
    if (!recording)
        return;
    const auto steps = static_cast<int>(recording->size());
    const auto position = static_cast<int>(m_stepper.position());
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, steps);
    m_slider->setPageStep(std::max(steps / 20, 1));
    m_slider->setValue(position);
    m_slider->setEnabled(m_stepper.canStep());

    const auto title = [&](int step) { return phrase("Step %1 of %2%3", step, steps, recording->isCut() ? "+" : ""); };
    m_position->setMinimumWidth(fontMetrics().horizontalAdvance(title(steps)) + 4); // so that the slider stands still
    m_position->setText(m_stepper.isOld()    ? "Old; F5 records it again"
                        : position < steps   ? title(position + 1)
                        : recording->isCut() ? "The limit"
                                             : "The end");
    QPalette colours;
    if (m_stepper.isOld())
        colours.setColor(QPalette::WindowText, Theme::current().warning);
    m_position->setPalette(colours);
}

} // namespace kp
