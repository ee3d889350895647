#pragma once

#include "core/client/JobThread.h"
#include "ui/editor/EditorTabs.h"

#include <QLockFile>
#include <QTimer>

namespace kp {

/// Keeps a window's tabs and their unsaved text in a file, which a later window takes over once this one has gone.
/// docs/editor.md has the format.
class SessionStore : public QObject {
    Q_OBJECT

public:
    static QString folder();

    explicit SessionStore(EditorTabs& tabs);

    /// Opens what ended windows have left unsaved, and with `wantsTabs` the tabs of the last. Gives the names of
    /// what a window that was killed has left.
    QStringList restore(bool wantsTabs);
    /// Keeps the tabs for the next start, with their unsaved text. False if that cannot be written.
    bool closeKeepingText();
    /// The user has saved or given up all text, so only the tabs are kept.
    void close();

signals:
    /// The file cannot be written; with an empty text, it can again.
    void alert(const QString& subject, const QString& text);

private:
    QByteArray describe(bool withText, bool hasQuit = false) const;
    void write();
    Document* reopen(const QJsonObject& tab, const QString& spareFolder);

    EditorTabs& m_tabs;
    QString m_path;
    QLockFile m_lock;
    QTimer m_soon;
    QTimer m_retry;
    QString m_lastFailure;
    std::optional<JobThread> m_jobs{std::in_place};
};

} // namespace kp
