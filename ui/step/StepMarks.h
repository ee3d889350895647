#pragma once

#include "ui/step/LineNotes.h"
#include "ui/step/Stepper.h"

namespace kp {

/// The recording in the editor: the shown step, values at the ends of lines, and values under the pointer.
class StepMarks : public QObject {
public:
    StepMarks(Stepper& stepper, Breakpoints& breakpoints, EditorTabs& tabs);

    /// What stands after a line, which counts from 0.
    LineNotes::Note noteFor(const Document& document, int line) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void markStep();
    void renewNotes();
    QString valuesNamedIn(const QString& code) const;
    /// "s.pos.x = 1" for the name at that position; empty if it is no variable of the shown call.
    QString valueUnder(const Document& document, long position) const;

    Stepper& m_stepper;
    Breakpoints& m_breakpoints;
    EditorTabs& m_tabs;
    QPointer<Document> m_marked;
    int m_handle = -1;
    QHash<const Document*, QPointer<LineNotes>> m_notes;
};

} // namespace kp
