#pragma once

#include "ui/assist/CodeQuestions.h"

#include <QPointer>
#include <QTreeWidget>

namespace kp {

/// Offers completions below the word being typed. It is a child of the window and never has the focus, so that all
/// other keys work as ever.
class CompletionList : public QTreeWidget {
public:
    CompletionList(EditorTabs& tabs, CodeQuestions& questions, QWidget* window);

    void complete(Document& document);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void onTyped(Document& document);
    void refresh();
    void accept();
    void dismiss();

    CodeQuestions& m_questions;
    QPointer<Document> m_document; // null unless a word is being completed
    long m_wordStart = 0;
    std::vector<Completion> m_completions;
};

} // namespace kp
