#pragma once

#include "ui/Widgets.h"
#include "ui/editor/EditorTabs.h"

namespace kp {

/// Find, replace and go to line, in the current tab.
class FindBar : public QWidget {
public:
    enum class Mode { Find, Replace, Line };

    explicit FindBar(EditorTabs& tabs);

    void open(Mode mode);
    /// 1 for the next, -1 for the one before, and 0 from the start of the selection.
    void step(int direction);

private:
    /// Scintilla's target is then the match. From a larger position to a smaller one, it searches backwards.
    bool search(long from, long to);
    void replaceTarget();
    void replace();
    void replaceAll();
    void goToLine();

    EditorTabs& m_tabs;
    QLineEdit* m_wanted = searchField("find", "Find");
    QLineEdit* m_replacement = searchField("replacement", "Replace with");
    QLineEdit* m_line = searchField("line", "Go to line, or line:column");
    QToolButton* m_case = textButton("Aa", "Match the case");
    QToolButton* m_words = textButton("Word", "Only whole words");
    QToolButton* m_pattern = textButton(".*", "A regular expression; \\1 in the replacement is its first group");
    QLabel* m_count = new QLabel;
    std::array<QWidget*, 3> m_rows{};
};

} // namespace kp
