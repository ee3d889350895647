#pragma once

#include "core/client/Outcome.h"
#include "ui/Widgets.h"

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
    void step(int direction);

signals:
    void placeChosen(const kp::Place& place);
    void findingChosen(const kp::Finding& finding);

private:
    void refresh();

    std::vector<Diagnostic> m_problems;
    std::vector<Finding> m_findings;
    QString m_emptyHint = "The compiler's errors and warnings appear here.";
    QTreeWidget* m_list = listWidget({"Place", "Message"});
    QPlainTextEdit* m_raw = new QPlainTextEdit;
    QToolButton* m_showsRaw = new QToolButton;
    Pane* m_pane;
};

} // namespace kp
