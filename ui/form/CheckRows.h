#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// The rows of each [[check]], and a button that adds one.
void addCheckRows(QFormLayout& form, PadModel& model);

} // namespace kp
