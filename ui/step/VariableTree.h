#pragma once

#include "core/client/trace/TracedValue.h"
#include "ui/step/Stepper.h"

namespace kp {

/// The variables in scope, with their parts. Those that the step before has set are marked.
class VariableTree : public QTreeWidget {
public:
    explicit VariableTree(Stepper& stepper);

    /// For the selected variable or part.
    void goToLastChange();

private:
    void refresh();
    void showValue(QTreeWidgetItem& item, const TracedValue& value, const std::optional<TracedValue>& before,
                   bool isNew, int variable);

    Stepper& m_stepper;
};

} // namespace kp
