#pragma once

#include "ui/session/Devices.h"

#include <QComboBox>

namespace kp {

/// The toolbar's choice of the device that builds and runs.
class DeviceChooser : public QComboBox {
public:
    explicit DeviceChooser(Devices& devices);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace kp
