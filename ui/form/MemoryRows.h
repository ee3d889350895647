#pragma once

#include "ui/form/Fields.h"

namespace kp {

/// The rows of one buffer or image: its contents and size, and on request all its other keys.
struct MemoryRows {
    QString label;
    QString toolTip;
    KeyPath path;     ///< {"buffers", "x"}
    QWidget* binding; ///< the choice of what an argument is bound to; null for data that no argument uses
    bool isExpanded;
    std::function<void()> toggleExpanded;
    QStringList formats; ///< the device's, for an image

    void addTo(QFormLayout& form, PadModel& model) const;
};

/// Which of fill, values, random, file and parent the entry has; empty for zeros.
QString contentsKeyOf(const Value& memory);

} // namespace kp
