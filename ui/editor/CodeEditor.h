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
    void setLanguageFor(const QString& path);
    /// Marks these problems in place of the earlier ones.
    void showProblems(const std::vector<Diagnostic>& problems);
    void goTo(const Place& place);

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    long positionOf(const Place& place) const;
    void applyTheme();
    void fitLineNumbers();

    QString m_languagePath;
};

} // namespace kp
