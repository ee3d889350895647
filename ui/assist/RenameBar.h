#pragma once

#include "ui/assist/CodeQuestions.h"
#include "ui/editor/EditorArea.h"

namespace kp {

/// Asks for a symbol's new name, and changes its uses in all of the program's files, and the pad's launches with them.
class RenameBar : public QWidget {
public:
    RenameBar(Workbench& workbench, EditorArea& area, CodeQuestions& questions);

    void ask(Document& document);

private:
    void finish();
    /// All or nothing. Throws InputError.
    void apply(const Renaming& renaming, const QString& name);

    Workbench& m_workbench;
    EditorArea& m_area;
    QLabel* m_title = new QLabel;
    QLineEdit* m_name = searchField("newName", "The new name; Enter renames");
    Place m_place;
    std::uint64_t m_edits = 0;
};

} // namespace kp
