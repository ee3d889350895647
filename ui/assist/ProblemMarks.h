#pragma once

#include "ui/assist/CodeQuestions.h"

namespace kp {

/// Marks problems in the editor: the analyzer's as the user types, and then those of the device's own build or run.
class ProblemMarks : public QObject {
public:
    ProblemMarks(Workbench& workbench, EditorTabs& tabs, CodeQuestions& questions);

private:
    void ask();
    void show();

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
