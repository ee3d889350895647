#include "ui/devices/DeviceChooser.h"

namespace kp {

DeviceChooser::DeviceChooser(Workbench& workbench)
{
    setObjectName("deviceChooser");
    setAccessibleName("Device");
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(520);
    setPlaceholderText("Looking for devices…");
    connect(&workbench, &Workbench::deviceChosen, this, [this, &workbench] {
        clear();
        for (const Device& device : workbench.devices()->list.devices())
            addItem(device.description.name(), device.id);
        setPlaceholderText("No OpenCL device");
        setCurrentIndex(findData(workbench.deviceId()));
    });
    connect(this, &QComboBox::activated, this,
            [this, &workbench] { workbench.chooseDevice(currentData().toString()); });
}

} // namespace kp
