#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// Adds to a finished form why its values were guessed: as tooltips, and for a doubtful one in a row below it, which
/// goes when the value is changed. Gives the doubtful ones.
QList<KeyPath> markGuesses(QFormLayout& form, PadModel& model);

bool hasUnmarkedDoubts(const PadModel& model, const QList<KeyPath>& marked);

} // namespace kp
