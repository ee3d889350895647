#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// The rows for [program] and [host]. `show` opens a place in the editor.
void addProgramRows(QFormLayout& form, PadModel& model, const std::function<void(const Place&)>& show);

} // namespace kp
