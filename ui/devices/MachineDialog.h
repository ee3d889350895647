#pragma once

#include "ui/session/Devices.h"

class QWidget;

namespace kp {

/// Asks for a far machine's name and connects to it. The dialog stays open, with the reason, for as long as that fails.
void askForMachine(Devices& devices, QWidget* parent);

} // namespace kp
