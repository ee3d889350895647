#pragma once

#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

namespace kp {

/// Each command of the last run with its four times, as a chart and a table, and the sums by launch.
class EventsPane : public QWidget {
public:
    explicit EventsPane(Workbench& workbench);
    void saveTrace(const QString& path);

protected:
    void showEvent(QShowEvent*) override { m_refresh(); }

private:
    Workbench& m_workbench;
    std::function<void()> m_refresh;
};

} // namespace kp
