#pragma once

#include "ui/editor/Document.h"

namespace kp {

/// For the selected lines: takes the comment marks away if all have one, and else adds them.
void toggleComment(Document& document);

/// Selects the word at the caret, or adds the next text that equals the selection, so that typing changes them all.
void selectNextOccurrence(Document& document);

/// Runs clang-format, and puts in its result unless the text has changed meanwhile.
void formatDocument(Document& document, const std::function<void(const QString& message)>& failed);

struct Snippet {
    QString name;
    QString title;
    QString text; ///< as for CodeEditor::replaceWithSnippet
};

const std::vector<Snippet>& snippets();

} // namespace kp
