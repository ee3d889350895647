#pragma once

#include "core/client/BuildLog.h"

#include <Qsci/qsciscintilla.h>

namespace kp {

/// The text widget: highlighting, error marks, and its text as bytes, which need not be valid UTF-8.
class CodeEditor : public QsciScintilla {
public:
    /// Those of the tools. The higher one is drawn on top.
    enum Marker {
        HeatMark = 3,
        AddedMark,
        RemovedMark,
        LinkedMark,
        StepLineMark,
        BreakpointMark = 10,
        ConditionMark,
        OldStepMark,
        StepMark
    };
    enum Indicator { StepIndicator = 10, FirstWatchIndicator, WatchIndicators = 8, AddedBracketIndicator = 19 };

    CodeEditor();

    QByteArray bytes() const;
    /// Changes only the part that differs, as one step of Undo.
    void replaceBytes(const QByteArray& wanted);
    /// True while textChanged tells of the removal in a replacement, when the text is neither the old nor the new.
    bool isReplacing() const { return m_isReplacing; }
    void setLanguageFor(const QString& path);
    /// Marks these problems in place of the earlier ones.
    void showProblems(const std::vector<Diagnostic>& problems);
    /// Those that stand under the line, which counts from 0.
    QString messagesAt(int line) const;
    /// Keeps the messages from under this line, counted from 0, while a word in it is being completed; -1 for none.
    void setQuietLine(int line);
    void goTo(const Place& place);
    /// Without a file. Positions count bytes.
    Place placeAt(long position) const;
    long positionOf(const Place& place) const;
    /// -1 beside the text.
    long positionUnder(const QPoint& point) const
    {
        return SendScintilla(SCI_CHARPOSITIONFROMPOINTCLOSE, point.x(), point.y());
    }
    /// Puts the caret there, and scrolls only if that is out of sight. The focus stays where it is.
    void reveal(long position);
    void fillIndicator(int indicator, long start, long end);
    void clearIndicator(int indicator);
    int marginsWidth() const { return marginWidth(0) + marginWidth(1) + marginWidth(2) + marginWidth(3); }
    long caret() const { return SendScintilla(SCI_GETCURRENTPOS); }
    bool hasSeveralCarets() const { return SendScintilla(SCI_GETSELECTIONS) > 1; }
    long wordStart(long position) const { return SendScintilla(SCI_WORDSTARTPOSITION, position, 1L); }
    long wordEnd(long position) const { return SendScintilla(SCI_WORDENDPOSITION, position, 1L); }
    QByteArray bytesBetween(long start, long end) const;
    /// The character's rectangle in the viewport.
    QRect rectAt(long position) const;
    /// As one step of Undo, with this text's line ends and the line's indentation. A "$" is where the caret goes.
    void replaceWithSnippet(long start, long end, QString snippet);
    bool isCommentOrString(long position);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    void applyTheme();
    void fitLineNumbers();

    QString wrapped(const QString& message, int indent) const;

    QString m_languagePath;
    std::vector<Diagnostic> m_problems;
    int m_quietLine = -1;
    bool m_isReplacing = false;
};

} // namespace kp
