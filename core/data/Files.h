#pragma once

#include <QByteArray>
#include <QFile>
#include <QString>

#include <cstdint>
#include <functional>

namespace kp {

// All of these throw InputError, with the file's name and the system's reason.

void openForReading(QFile& file);
QByteArray readFile(const QString& path, std::uint64_t maxBytes);
/// Whether there is a file with exactly these bytes.
bool fileHolds(const QString& path, const QByteArray& bytes);

/// Atomic: the old file stays whole unless the new one is complete.
void writeFile(const QString& path, const std::function<void(QIODevice&)>& write);
void writeFile(const QString& path, const QByteArray& bytes);

/// For private, temporary files: not atomic, and so without a wait for the disk.
void writeScratchFile(const QString& path, const QByteArray& bytes);

/// UTF-8, unless a byte order mark says otherwise.
QString decodeText(const QByteArray& bytes);

/// Absolute and without "." or "..". A relative path starts at `folder`, or else at the working directory.
QString absolutePath(const QString& path, const QString& folder = {});

} // namespace kp
