#pragma once

#include "ui/ProblemList.h"
#include "ui/debug/Checking.h"
#include "ui/session/StaleNote.h"

namespace kp {

/// What the last check or guard zone has found, and what could not be checked. A click shows the line and the element.
class FindingsPane : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPane(Checking& checking);

    /// To the next or the previous one. False if there is none.
    bool step(int direction) { return !m_checking.isStale() && m_list->step(direction); }

signals:
    void findingChosen(const kp::Finding& finding);
    void debugRequested(const kp::Finding& finding);
    void placeChosen(const kp::Place& place);

private:
    void refresh();
    void debugSelected();

    Checking& m_checking;
    ProblemList* m_list = new ProblemList("findings");
    Pane* m_pane = new Pane(m_list, {});
    QToolButton* m_debug = textButton("Debug the finding", "Step through its work-item, from the faulty step on");
    StaleNote* m_stale = new StaleNote("findings", m_list);
};

} // namespace kp
