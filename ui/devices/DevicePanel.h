#pragma once

#include "ui/session/Workbench.h"

namespace kp {

/// The dock with the device tree and a summary of what is selected in it.
class DevicePanel : public QWidget {
    Q_OBJECT

public:
    explicit DevicePanel(Workbench& workbench);

signals:
    void explorerRequested();
};

} // namespace kp
