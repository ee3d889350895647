#pragma once

#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

namespace kp {

/// Each command of the last run with its four times.
class EventsPane : public QWidget {
public:
    explicit EventsPane(Workbench& workbench);
};

} // namespace kp
