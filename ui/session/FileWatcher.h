#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace kp {

/// Tells when files change on disk, also when an editor replaces them or they come to exist.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    void watch(const QStringList& paths);

signals:
    void changed(const QString& path);

private:
    using Stamp = std::pair<QDateTime, qint64>;

    static Stamp stampOf(const QString& path);
    void look();
    void renew();

    QMap<QString, Stamp> m_stamps;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet; // until the writer has paused
};

} // namespace kp
