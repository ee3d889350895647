#pragma once

#include "ui/Docks.h"
#include "ui/data/DataPanel.h"
#include "ui/step/StepMarks.h"
#include "ui/step/StepPane.h"

namespace kp {

/// Joins the parts of the stepping debugger, and has its commands.
class Debugger : public QObject {
public:
    Debugger(Workbench& workbench, EditorArea& area, DataPanel& data, Docks& docks);

    Stepper& stepper() { return m_stepper; }
    const StepMarks& marks() const { return m_marks; }
    void addCommands(QMenu* menu);

private:
    using Move = std::size_t (*)(const Recording&, std::size_t, Direction);

    void addWaysIn(QMenu* menu);
    /// Gives those for the bar.
    QList<QAction*> addMoves(QMenu* menu, Direction direction);
    /// One that is enabled only while there is a recording to step through.
    QAction* addWhileStepping(QMenu* menu, const QString& title, const QString& key,
                              const std::function<void()>& command);
    int caretLine() const;

    EditorArea& m_area;
    DataPanel& m_data;
    Docks& m_docks;
    Breakpoints m_breakpoints;
    Stepper m_stepper;
    StepMarks m_marks;
    StepPane* m_pane;
};

} // namespace kp
