#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// Rows for a value of this type: a choice for an enum, a field per component of a vector, and rows for the fields of
/// a struct. A null type gives one field for anything.
void addValueRows(QFormLayout& form, PadModel& model, const QString& label, const Slot& slot, const TypePtr& type,
                  const QString& toolTip, bool isMinor = false);

void addLocalMemoryRow(QFormLayout& form, PadModel& model, const Argument& argument, const KeyPath& path);
void addSamplerRows(QFormLayout& form, PadModel& model, const QString& label, const QString& sampler);

} // namespace kp
