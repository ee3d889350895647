#include "core/data/Files.h"

#include "core/data/InputError.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

#include <cerrno>

namespace kp {
namespace {

/// On a full disk, Qt 6.4's QSaveFile commits after a write that was cut short, and forgets the reason.
class WholeFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

    /// Why the first write failed.
    const QString& failure() const { return m_failure; }

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 done = 0; done < size && m_failure.isEmpty();) {
            const qint64 step = QSaveFile::writeData(data + done, size - done);
            if (step <= 0)
                m_failure = qt_error_string(errno);
            done += step;
        }
        return m_failure.isEmpty() ? size : -1;
    }

private:
    QString m_failure;
};

} // namespace

void openForReading(QFile& file)
{
    // Opening a pipe or a device could block for ever.
    const QFileInfo info(file);
    if (info.exists() && !info.isFile())
        throw InputError(
            phrase("cannot read %1: it is %2", file.fileName(), info.isDir() ? "a folder" : "not a plain file"));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(phrase("cannot read %1: %2", file.fileName(), file.errorString()));
}

QByteArray readFile(const QString& path, std::uint64_t maxBytes)
{
    QFile file(path);
    openForReading(file);
    if (const std::uint64_t size = file.size(); size > maxBytes)
        throw InputError(
            phrase("%1 has %2, and the limit is %3", path, bytesText(size, maxBytes), bytesText(maxBytes, size)));
    return file.readAll();
}

bool fileHolds(const QString& path, const QByteArray& bytes)
{
    const QFileInfo file(path);
    return file.isFile() && file.size() == bytes.size() && readFile(path, bytes.size()) == bytes;
}

void writeFile(const QString& path, const std::function<void(QIODevice&)>& write)
{
    WholeFile file(path);
    try {
        if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
            write(file);
            if (file.failure().isEmpty() && file.commit())
                return;
        }
    } catch (const InputError&) {
        if (file.failure().isEmpty()) // an encoder only says that it could not go on
            throw;
    }
    throw InputError(
        phrase("cannot write %1: %2", path, file.failure().isEmpty() ? file.errorString() : file.failure()));
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    writeFile(path, [&](QIODevice& file) { file.write(bytes); });
}

void writeScratchFile(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        throw InputError(phrase("cannot write %1: %2", path, file.errorString()));
}

QString decodeText(const QByteArray& bytes)
{
    return QTextStream(bytes).readAll();
}

QString absolutePath(const QString& path, const QString& folder)
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

} // namespace kp
