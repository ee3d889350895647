#pragma once

#include "ui/Widgets.h"
#include "ui/session/ShownResults.h"

#include <QTimer>

namespace kp {

/// A line that says that a panel is out of date, while the panel's content is faded.
class StaleNote : public LineLabel {
public:
    StaleNote(const QString& name, QWidget* faded);

    /// Empty for a panel that is up to date.
    void say(const QString& text);
    /// For a panel that shows the last run. It waits a moment, in which Live may bring a new one.
    void follow(const ShownResults& results);

private:
    QWidget* m_faded;
    QTimer m_pause;
};

} // namespace kp
