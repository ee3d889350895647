#pragma once

#include <QDir>
#include <QFile>

#include <csignal>
#include <sys/resource.h>

namespace kp::test {

/// While it lives, this process's writes fail beyond that size, as they do on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : m_handler(std::signal(SIGXFSZ, SIG_IGN))
    {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    ~FileSizeLimit()
    {
        setrlimit(RLIMIT_FSIZE, &m_before);
        std::ignore = std::signal(SIGXFSZ, m_handler);
    }

private:
    void (*m_handler)(int);
    rlimit m_before{};
};

inline QByteArray processFile(qint64 id, const QString& name)
{
    QFile file(QString("/proc/%1/%2").arg(id).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// A number from /proc/ID/status or /proc/meminfo; 0 if it is not there.
inline double statusNumber(const QByteArray& text, const QByteArray& key)
{
    const qsizetype at = text.indexOf('\n' + key + ':');
    return at < 0 ? 0 : QString(text.mid(at + key.size() + 2, 30)).simplified().section(' ', 0, 0).toDouble();
}

inline double mebibytesIn(const QByteArray& text, const QByteArray& key)
{
    return statusNumber(text, key) / 1024;
}

inline QList<qint64> childrenOf(qint64 id)
{
    QList<qint64> children;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (static_cast<qint64>(statusNumber(processFile(name.toLongLong(), "status"), "PPid")) == id)
            children.append(name.toLongLong());
    }
    return children;
}

/// Also if nobody has waited for it yet.
inline bool hasEnded(qint64 id)
{
    const QByteArray status = processFile(id, "status");
    return status.isEmpty() || (status.contains("\nState:\tZ") && statusNumber(status, "Threads") <= 1);
}

} // namespace kp::test
