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
    void goTo(const Place& place);
    /// Scrolls to its definition, if this text has one, and leaves the focus where it is.
    void revealFunction(const QString& name);

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    long positionOf(const Place& place) const;
    void applyTheme();
    void fitLineNumbers();

    QString m_languagePath;
    bool m_isReplacing = false;
};

} // namespace kp
