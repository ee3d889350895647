#pragma once

#include "core/client/BuildLog.h"

#include <Qsci/qsciscintilla.h>

namespace kp {

/// The text widget: highlighting, error marks, and its text as bytes, which need not be valid UTF-8.
class CodeEditor : public QsciScintilla {
public:
    CodeEditor();

    QByteArray bytes() const;
    /// Changes only the part that differs, as one step of Undo.
    void replaceBytes(const QByteArray& wanted);
    /// True while textChanged tells of the removal in a replacement, when the text is neither the old nor the new.
    bool isReplacing() const { return m_isReplacing; }
    void setLanguageFor(const QString& path);
    /// Marks these problems in place of the earlier ones.
    void showProblems(const std::vector<Diagnostic>& problems);
    /// Keeps the messages from under this line, counted from 0, while a word in it is being completed; -1 for none.
    void setQuietLine(int line);
    void goTo(const Place& place);
    /// Without a file. Positions count bytes.
    Place placeAt(long position) const;
    long caret() const { return SendScintilla(SCI_GETCURRENTPOS); }
    long wordStart(long position) const { return SendScintilla(SCI_WORDSTARTPOSITION, position, 1L); }
    long wordEnd(long position) const { return SendScintilla(SCI_WORDENDPOSITION, position, 1L); }
    QByteArray bytesBetween(long start, long end) const;
    /// The character's rectangle in the viewport.
    QRect rectAt(long position) const;
    /// As one step of Undo, with this text's line ends and the line's indentation. A "$" is where the caret goes.
    void replaceWithSnippet(long start, long end, QString snippet);
    bool isCommentOrString(long position);

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    long positionOf(const Place& place) const;
    void applyTheme();
    void fitLineNumbers();

    QString wrapped(const QString& message, int indent) const;

    QString m_languagePath;
    std::vector<Diagnostic> m_problems;
    int m_quietLine = -1;
    bool m_isReplacing = false;
};

} // namespace kp
