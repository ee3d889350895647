#include "ui/session/FileWatcher.h"

#include <QFileInfo>

namespace kp {

FileWatcher::FileWatcher()
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(60);
    connect(&m_quiet, &QTimer::timeout, this, &FileWatcher::look);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_quiet.isActive()) // a busy folder must not put it off for ever
            m_quiet.start();
    });
}

FileWatcher::Stamp FileWatcher::stampOf(const QString& path)
{
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

void FileWatcher::watch(const QStringList& paths)
{
    QMap<QString, Stamp> stamps;
    for (const QString& path : paths)
        stamps[path] = m_stamps.contains(path) ? m_stamps[path] : stampOf(path);
    if (std::exchange(m_stamps, stamps) != stamps)
        renew();
}

void FileWatcher::renew()
{
    QStringList wanted;
    for (const QString& path : m_stamps.keys())
        wanted += {path, QFileInfo(path).path()};
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    for (const QString& path : watched) {
        if (!wanted.contains(path))
            m_watcher.removePath(path);
    }
    for (const QString& path : wanted) {
        if (!watched.contains(path) && QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void FileWatcher::look()
{
    renew();
    for (const QString& path : m_stamps.keys()) {
        if (const Stamp now = stampOf(path); m_stamps.contains(path) && std::exchange(m_stamps[path], now) != now)
            emit changed(path);
    }
}

} // namespace kp
