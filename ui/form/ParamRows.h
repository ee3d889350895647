#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// The rows of one param: its value or slider, and on request its range and tune list.
struct ParamRows {
    QString label;
    QString toolTip;
    QString name;
    TypePtr type; ///< null if no argument takes it
    bool isExpanded;
    std::function<void()> toggleExpanded;

    void addTo(QFormLayout& form, PadModel& model) const;
};

void addNewParamRow(QFormLayout& form, PadModel& model);

} // namespace kp
