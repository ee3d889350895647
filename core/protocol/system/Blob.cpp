#include "core/protocol/system/Blob.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"

#include <QCache>
#include <QDateTime>
#include <QSysInfo>

#include <fcntl.h>
#include <mutex>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kp {
namespace {

constexpr std::uint64_t largestCopyBytes = 64 << 20;
constexpr qsizetype keptCopiesBytes = 256 << 20;
/// Counted for each copy besides its bytes, which limits the open files.
constexpr qsizetype bytesPerCopy = 2 << 20;
/// A file's times move in steps, so a write just after the last one can leave them as they are.
constexpr qint64 timeStepMs = 50;

struct stat statusOf(int descriptor)
{
    struct stat status {};
    fstat(descriptor, &status);
    return status;
}

QByteArray stampOf(const struct stat& status)
{
    return phrase("%1 %2.%3", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec).toLatin1();
}

Blob copyOf(const QByteArray& bytes)
{
    const auto file = std::make_shared<Descriptor>(memfd_create("kernelpad-data", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    const auto writeSome = [&](std::uint64_t done, std::uint64_t left) {
        return write(file->number(), bytes.constData() + done, left);
    };
    if (!transferAll(bytes.size(), writeSome) ||
        fcntl(file->number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0)
        failWithErrno("copy a data file into memory");
    return {hashOf(bytes), static_cast<std::uint64_t>(bytes.size()), file};
}

} // namespace

QByteArray hashOf(QByteArrayView bytes)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.data(), bytes.size()));
    return QByteArrayView(hash.digest, sizeof hash.digest).toByteArray().toHex();
}

Blob Blob::ofUsersFile(const QString& path)
{
    QFile file(path);
    openForReading(file);
    const struct stat status = statusOf(file.handle());
    const QByteArray identity =
        stampOf(status) +
        phrase(" %1 %2 %3.%4 ", status.st_dev, status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec).toLatin1();
    if (std::cmp_greater(status.st_size, largestCopyBytes)) {
        return {hashOf(identity + QSysInfo::machineHostName().toUtf8()), static_cast<std::uint64_t>(status.st_size),
                std::make_shared<Descriptor>(Descriptor::copyOf(file.handle())), stampOf(status)};
    }

    // Each frame of an animation asks again.
    static std::mutex mutex;
    static QCache<QByteArray, Blob> copies(keptCopiesBytes);
    const std::lock_guard lock(mutex);
    if (const Blob* known = copies[identity])
        return *known;
    const bool isSettled =
        file.fileTime(QFile::FileMetadataChangeTime).msecsTo(QDateTime::currentDateTimeUtc()) > timeStepMs;
    Blob blob = copyOf(file.readAll());
    if (isSettled)
        copies.insert(identity, new Blob(blob), status.st_size + bytesPerCopy);
    return blob;
}

QString Blob::location() const
{
    return phrase("/proc/self/fd/%1", file->number());
}

void Blob::requireUnchanged(const QString& path) const
{
    if (!stamp.isEmpty() && stampOf(statusOf(file->number())) != stamp)
        throw InputError(phrase("%1 has changed while it was in use; run again", path));
}

} // namespace kp
