#pragma once

#include "core/protocol/Trace.h"
#include "ui/editor/EditorArea.h"
#include "ui/session/ActivePad.h"

#include <QPointer>

namespace kp {

/// The breakpoints in the open sources, as marks in the margin that follow their lines through edits.
class Breakpoints : public QObject {
    Q_OBJECT

public:
    Breakpoints(EditorArea& area, ActivePad& pad);

    /// Those in the active pad's program.
    std::vector<Breakpoint> all() const;
    // Lines count from 0.
    QString conditionAt(const Document& document, int line) const;
    void toggle(Document& document, int line);
    /// In a bar under the editor. Enter sets the breakpoint.
    void askForCondition(Document& document, int line);
    void removeAll();

signals:
    void changed();

protected:
    /// A right click in the margin asks for a condition, in place of the editor's menu.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Mark {
        QPointer<Document> document;
        int handle = 0;
        QString condition;

        /// -1 if it has gone.
        int line() const { return document ? document->markerLine(handle) : -1; }
    };

    /// False if there was none.
    bool remove(Document& document, int line);
    void set(Document& document, int line, const QString& condition);

    ActivePad& m_pad;
    std::vector<Mark> m_marks;
    Mark m_asked; // whose condition is being typed
    QLabel* m_title = new QLabel;
    QLineEdit* m_condition;
    QWidget* m_bar;
};

} // namespace kp
