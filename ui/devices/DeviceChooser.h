#pragma once

#include "ui/session/Workbench.h"

#include <QComboBox>

namespace kp {

/// The toolbar's choice of the device that builds and runs.
class DeviceChooser : public QComboBox {
public:
    explicit DeviceChooser(Workbench& workbench);
};

} // namespace kp
