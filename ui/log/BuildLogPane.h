#pragma once

#include "core/client/Outcome.h"
#include "ui/ProblemList.h"

#include <QPlainTextEdit>

namespace kp {

/// The problems of the last build or run. A click goes to the line, and the driver's own log is one click away.
class BuildLogPane : public QWidget {
    Q_OBJECT

public:
    BuildLogPane();

    void showOutcome(const Outcome& outcome);
    /// Adds an error that is not from a build, such as a failed save.
    void addError(const QString& message);
    /// Goes to the next problem with a place, or with -1 to the one before.
    void step(int direction) { m_list->step(direction); }

signals:
    void placeChosen(const kp::Place& place);

private:
    void showProblems(const std::vector<Diagnostic>& problems);

    QString m_emptyHint = "The compiler's errors and warnings appear here.";
    ProblemList* m_list = new ProblemList("problems");
    QPlainTextEdit* m_raw = new QPlainTextEdit;
    QToolButton* m_showsRaw = new QToolButton;
    Pane* m_pane;
};

} // namespace kp
