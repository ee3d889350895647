#include "ui/devices/DeviceChooser.h"

#include "ui/Widgets.h"
#include "ui/devices/MachineDialog.h"

#include <QStylePainter>

namespace kp {

DeviceChooser::DeviceChooser(Devices& devices)
{
    setObjectName("deviceChooser");
    setAccessibleName("Device");
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(520);
    setPlaceholderText("Looking for devices…");
    connect(&devices, &Devices::choiceChanged, this, [this, &devices] {
        clear();
        for (const Device& device : devices.report()->list.devices())
            addItem(device.title(), device.id);
        addItem("Add a machine…");
        setPlaceholderText(devices.isSettled() ? "No OpenCL device" : "Looking for devices…");
        setCurrentIndex(devices.chosenId().isEmpty() ? -1 : findData(devices.chosenId()));
        setToolTip(plainToolTip(currentText()));
    });
    connect(this, &QComboBox::activated, this, [this, &devices] {
        if (currentData().isValid())
            return devices.choose(currentData().toString());
        setCurrentIndex(devices.chosenId().isEmpty() ? -1 : findData(devices.chosenId()));
        askForMachine(devices, this);
    });
}

/// Qt would cut a long name in the middle of a letter.
void DeviceChooser::paintEvent(QPaintEvent*)
{
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(currentIndex() < 0 ? placeholderText() : currentText(),
                                                  Qt::ElideRight, field.width() - 2);
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

} // namespace kp
