#pragma once

#include "ui/form/PadModel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace kp {

// Widgets that each edit one slot of the pad at once, and follow it when the text changes.

enum class Spelling {
    Expression, ///< a number, an expression, or several with commas between them
    Size,       ///< the same, shown with ×
    List,       ///< always a list
    Text,       ///< as it is
    Paths,      ///< a list of texts with commas between them
};

/// An empty field removes the key.
QLineEdit* textField(PadModel& model, const Slot& slot, Spelling spelling, const QString& placeholder = {});
/// `absentLabel` comes first and stands for leaving the key out; empty if the first word is what that means.
QComboBox* choiceField(PadModel& model, const Slot& slot, const QStringList& words, const QString& absentLabel = {});
QWidget* flagField(PadModel& model, const Slot& slot, const QString& label);
/// For a param with `min` and `max`.
QWidget* sliderField(PadModel& model, const KeyPath& param);

/// One that does not widen the form, and leaves the wheel to the form's scrolling unless it has the focus.
QComboBox* formComboBox();
void addRow(QFormLayout& form, const QString& label, QWidget* field, const QString& toolTip = {}, bool isMinor = false);
void addHeading(QFormLayout& form, const QString& title);

} // namespace kp
