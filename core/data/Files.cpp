#include "core/data/Files.h"

#include "core/data/InputError.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

namespace kp {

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
    if (static_cast<std::uint64_t>(file.size()) > maxBytes)
        throw InputError(phrase("%1 has %2, and the limit is %3", path, bytesText(file.size()), bytesText(maxBytes)));
    return file.readAll();
}

bool fileHolds(const QString& path, const QByteArray& bytes)
{
    const QFileInfo file(path);
    return file.isFile() && file.size() == bytes.size() && readFile(path, bytes.size()) == bytes;
}

void writeFile(const QString& path, const std::function<void(QIODevice&)>& write)
{
    // On a full disk, Qt 6.4's QSaveFile commits after a write that was cut short, and after a failed last flush.
    class WholeFile : public QSaveFile {
    public:
        using QSaveFile::QSaveFile;

    protected:
        qint64 writeData(const char* data, qint64 size) override
        {
            for (qint64 done = 0; done < size;) {
                const qint64 step = QSaveFile::writeData(data + done, size - done);
                if (step <= 0)
                    return -1;
                done += step;
            }
            return size;
        }
    } file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        if (file.flush() && file.commit())
            return;
    }
    throw InputError(phrase("cannot write %1: %2", path, file.errorString()));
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
