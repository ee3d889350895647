#include "core/client/remote/BlobCache.h"

#include "core/data/Files.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace kp {
namespace {

constexpr std::uint64_t cacheBytes = std::uint64_t{4} << 30;

} // namespace

BlobCache::BlobCache()
    : m_folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/kernelpad/data")
{
}

QString BlobCache::pathOf(const DataFile& file) const
{
    return m_folder + '/' + QByteArray::fromHex(file.key).toHex();
}

std::optional<Blob> BlobCache::find(const DataFile& file) const
{
    QFile stored(pathOf(file));
    if (!stored.open(QIODevice::ReadOnly) || std::cmp_not_equal(stored.size(), file.sizeBytes))
        return std::nullopt;
    stored.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return Blob{file.key, file.sizeBytes, std::make_shared<Descriptor>(Descriptor::copyOf(stored.handle()))};
}

Blob BlobCache::add(const DataFile& file, const std::vector<DataFile>& inUse,
                    const std::function<QByteArray()>& nextPart) const
{
    QDir().mkpath(m_folder);
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    std::uint64_t keptBytes = file.sizeBytes;
    for (const QFileInfo& old : QDir(m_folder).entryInfoList(QDir::Files, QDir::Time)) {
        keptBytes += old.size();
        const auto isIt = [&](const DataFile& used) { return pathOf(used) == old.filePath(); };
        if (keptBytes > cacheBytes && std::ranges::none_of(inUse, isIt))
            QFile::remove(old.filePath());
    }
    writeFile(pathOf(file), [&](QIODevice& stored) {
        for (std::uint64_t done = 0; done < file.sizeBytes;) {
            const QByteArray part = nextPart();
            if (stored.write(part) < 0)
                return;
            done += part.size();
        }
    });
    const std::optional<Blob> blob = find(file);
    if (!blob)
        throw InputError(phrase("%1 was removed as soon as it was written", pathOf(file)));
    return *blob;
}

} // namespace kp
