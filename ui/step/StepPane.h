#pragma once

#include "ui/step/VariableTree.h"

class QSpinBox;

namespace kp {

/// The Debug panel: which work-item it is, its calls, what its next step does, and its variables.
class StepPane : public QWidget {
public:
    StepPane(Stepper& stepper, Workbench& workbench);

    void askForWorkItem();
    VariableTree& variables() { return *m_variables; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listLaunches();
    void debugTyped();
    void showRecording();
    void showStep();

    Stepper& m_stepper;
    Workbench& m_workbench;
    QLineEdit* m_item;
    QComboBox* m_launch;
    QSpinBox* m_run;
    QList<QToolButton*> m_neighbours;
    LineLabel* m_group = new LineLabel({}, QPalette::PlaceholderText);
    QLabel* m_warnings = wrappedLabel({});
    QTreeWidget* m_calls = listWidget({"Function", "Place"});
    QLabel* m_next = wrappedLabel({});
    VariableTree* m_variables;
    Pane* m_pane = nullptr;
};

} // namespace kp
