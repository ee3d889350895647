#pragma once

#include "ui/editor/EditorTabs.h"

#include <QPointer>
#include <QTimer>

namespace kp {

/// Which pad Run means. It follows the current tab: a pad is its own, a source has the pad that uses it, the one
/// beside it or else a guessed one, and a header leaves things as they are.
class ActivePad : public QObject {
    Q_OBJECT

public:
    explicit ActivePad(EditorTabs& tabs);

    /// Null if no kernel is open.
    Document* document() const { return m_pad; }
    /// The same, once any change of tabs has taken effect.
    Document* settled();
    /// The files that the last build used.
    void setFiles(const QStringList& files) { m_files = files; }
    const QStringList& files() const { return m_files; }
    bool uses(const Document* document) const;
    /// The open pad that has the file among its sources; the active one if several do.
    Document* padOf(const Document* source) const;

signals:
    void changed();
    void failed(const QString& message);

private:
    Document* padForCurrentTab();

    EditorTabs& m_tabs;
    QPointer<Document> m_pad;
    bool m_hadPad = false;
    QStringList m_files;
    QTimer m_update;
};

} // namespace kp
