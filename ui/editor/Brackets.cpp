#include "ui/editor/Brackets.h"

#include "ui/editor/CodeEditor.h"

#include <QKeyEvent>

namespace kp {
namespace {

const QByteArray openers = "([{\"";
const QByteArray closers = ")]}\"";

char letterAt(const CodeEditor& editor, long position)
{
    return static_cast<char>(editor.SendScintilla(QsciScintilla::SCI_GETCHARAT, position));
}

bool wasAdded(const CodeEditor& editor, long position)
{
    return position < editor.length() &&
           editor.SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT, CodeEditor::AddedBracketIndicator, position) != 0;
}

void insertAt(CodeEditor& editor, long position, const QByteArray& text)
{
    editor.SendScintilla(QsciScintilla::SCI_INSERTTEXT, static_cast<uintptr_t>(position), text.constData());
}

/// A brace may stand some empty lines below, where Enter has put it.
void removeAddedCloser(CodeEditor& editor, char closer)
{
    long position = editor.caret();
    while (closer == '}' && QChar::isSpace(letterAt(editor, position)))
        ++position;
    const bool isEscaped = closer == '"' && letterAt(editor, position - 1) == '\\';
    if (letterAt(editor, position) == closer && wasAdded(editor, position) && !isEscaped)
        editor.SendScintilla(QsciScintilla::SCI_DELETERANGE, editor.caret(), position + 1 - editor.caret());
}

} // namespace

void closeBracketAfterTyping(CodeEditor& editor, int character)
{
    const qsizetype kind = character < 128 ? openers.indexOf(static_cast<char>(character)) : -1;
    const long caret = editor.caret();
    const char next = letterAt(editor, caret);
    const bool endsThere = next == 0 || QChar::isSpace(next) || QByteArray(")]};,").contains(next);
    if (kind < 0 || !endsThere || editor.hasSeveralCarets())
        return;
    const long line = editor.SendScintilla(QsciScintilla::SCI_LINEFROMPOSITION, caret);
    const QByteArray before =
        editor.bytesBetween(editor.SendScintilla(QsciScintilla::SCI_POSITIONFROMLINE, line), caret - 1);
    if (character == '"'
            ? before.count('"') % 2 == 1 || before.endsWith('"') || (caret > 1 && editor.isCommentOrString(caret - 2))
            : editor.isCommentOrString(caret - 1))
        return;
    insertAt(editor, caret, closers.mid(kind, 1));
    editor.fillIndicator(CodeEditor::AddedBracketIndicator, caret, caret + 1);
}

bool takeBracketKey(CodeEditor& editor, const QKeyEvent& key)
{
    if (editor.hasSelectedText() || editor.hasSeveralCarets())
        return false;
    const long caret = editor.caret();
    if (const QByteArray typed = key.text().toLatin1(); typed.size() == 1 && closers.contains(typed[0])) {
        removeAddedCloser(editor, typed[0]); // the typed one takes its place
        return false;
    }
    const qsizetype kind = caret > 0 ? openers.indexOf(letterAt(editor, caret - 1)) : -1;
    if (kind < 0 || letterAt(editor, caret) != closers[kind] || !wasAdded(editor, caret) ||
        (key.modifiers() & ~Qt::KeypadModifier))
        return false;
    if (key.key() == Qt::Key_Backspace) {
        editor.SendScintilla(QsciScintilla::SCI_DELETERANGE, caret - 1, 2L);
        return true;
    }
    if ((key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) && openers[kind] == '{') {
        editor.SendScintilla(QsciScintilla::SCI_NEWLINE); // which indents the brace
        editor.SendScintilla(QsciScintilla::SCI_GOTOPOS, caret);
    }
    return false;
}

} // namespace kp
