#include "core/jobs/capture/PadFolder.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"
#include "core/protocol/system/Blob.h"

#include <QDir>

namespace kp {

PadFolder::PadFolder(const QString& path) : m_path(absolutePath(path))
{
    if (QFileInfo(m_path).exists() && !QFileInfo(m_path).isDir())
        throw InputError(phrase("%1 is a file, but the pads need a folder", path));
    if (!QDir().mkpath(m_path) || !QFileInfo(m_path).isWritable())
        throw InputError(phrase("cannot write into the folder %1: %2", path, qt_error_string(errno)));
}

QString PadFolder::freeStem(const QString& stem, const QStringList& endings) const
{
    for (int number = 1;; ++number) {
        const QString candidate = number == 1 ? stem : phrase("%1_%2", stem, number);
        if (std::ranges::none_of(endings, [&](const QString& ending) {
                const QFileInfo file(pathOf(candidate + ending));
                return file.exists() || file.isSymLink();
            }))
            return candidate;
    }
}

void PadFolder::write(const QString& name, const QByteArray& bytes) const
{
    QFileInfo(pathOf(name)).dir().mkpath(".");
    writeFile(pathOf(name), bytes);
}

QString PadFolder::addData(QByteArrayView bytes) const
{
    const QByteArray shared = QByteArray::fromRawData(bytes.data(), bytes.size());
    QString stem = "data/" + hashOf(bytes).left(16);
    if (!fileHolds(pathOf(stem + ".bin"), shared)) {
        stem = freeStem(stem, {".bin"});
        write(stem + ".bin", shared);
    }
    return stem + ".bin";
}

} // namespace kp
