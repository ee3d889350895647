#include "ui/session/StaleNote.h"

#include "ui/Theme.h"

#include <QGraphicsOpacityEffect>

namespace kp {

StaleNote::StaleNote(const QString& name, QWidget* faded) : m_faded(faded)
{
    setObjectName(name + "Stale");
    setContentsMargins(4, 2, 4, 2);
    hide();
}

void StaleNote::say(const QString& text)
{
    m_pause.stop();
    if (text == this->text())
        return;
    QPalette warning;
    warning.setColor(QPalette::WindowText, Theme::current().warning);
    setPalette(warning);
    setLine(text);
    setVisible(!text.isEmpty());
    auto* fading = text.isEmpty() ? nullptr : new QGraphicsOpacityEffect;
    if (fading)
        fading->setOpacity(0.55);
    m_faded->setGraphicsEffect(fading);
}

void StaleNote::follow(const ShownResults& results)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this,
            [this, &results] { say(results.result() ? "From before your last change; F5 runs it again" : ""); });
    connect(&results, &ShownResults::resultStale, this, [this] { m_pause.isActive() ? void() : m_pause.start(250); });
    connect(&results, &ShownResults::resultChanged, this, [this] { say({}); });
}

} // namespace kp
