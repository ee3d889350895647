#pragma once

#include "ui/assist/CodeQuestions.h"
#include "ui/debug/Checking.h"

namespace kp {

/// Marks problems in the editor: the analyzer's as the user types, and then those of the device's own build, run
/// or check.
class ProblemMarks : public QObject {
public:
    ProblemMarks(Workbench& workbench, Checking& checking, EditorTabs& tabs, CodeQuestions& questions);

private:
    void ask();
    void show();

    Checking& m_checking;
    EditorTabs& m_tabs;
    CodeQuestions& m_questions;
    QTimer m_pause;
    std::vector<Diagnostic> m_guessed;
    std::optional<std::vector<Diagnostic>> m_confirmed; // nothing after an edit
    bool m_hasBuilt = false;
    /// What the analyzer said of a text that the device built, such as of a vendor's own functions.
    QSet<QString> m_falseAlarms;
};

} // namespace kp
