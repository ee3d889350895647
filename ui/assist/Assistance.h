#pragma once

#include "ui/assist/ProblemMarks.h"
#include "ui/editor/EditorArea.h"

namespace kp {

class CompletionList;
class RenameBar;
class SignatureTip;

/// All that the editor knows about the program: marks, completions, signatures, hovers, definitions and its kernels.
class Assistance : public QObject {
    Q_OBJECT

public:
    Assistance(Workbench& workbench, Checking& checking, EditorArea& area);
    ~Assistance() override;

    CodeQuestions& questions() { return m_questions; }
    void addCommands(QMenu* menu);
    void goToFunction(const QString& name) { goToDefinition({}, name); }
    /// Scrolls to it if it is in the current tab, and leaves the focus where it is.
    void revealFunction(const QString& name);

signals:
    void placeChosen(const kp::Place& place);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void explain(Document& document, long position);
    void goToDefinition(const Place& place, const QString& name);
    void addKernelList();

    EditorArea& m_area;
    CodeQuestions m_questions;
    ProblemMarks m_marks;
    std::unique_ptr<CompletionList> m_completions;
    std::unique_ptr<SignatureTip> m_signature;
    std::unique_ptr<RenameBar> m_rename;
    QToolButton* m_kernels = nullptr;
    QList<Place> m_trail; // where jumps began
};

} // namespace kp
