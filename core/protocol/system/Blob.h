#pragma once

#include "core/protocol/system/Descriptor.h"

#include <memory>

namespace kp {

/// The bytes of a data file, under a key that no other bytes have. Copies share them.
struct Blob {
    QByteArray key; ///< 32 hexadecimal digits
    std::uint64_t sizeBytes = 0;
    std::shared_ptr<const Descriptor> file;
    /// Empty if `file` is a private copy. Else it is the user's own, and is good as long as it has this stamp.
    QByteArray stamp;

    /// A file of up to 64 MiB is copied, and its key is a hash of its bytes. A larger one is held open instead, and its
    /// key is a hash of its identity and its times. Throws InputError.
    static Blob ofUsersFile(const QString& path);
    /// A path by which this process can open the bytes.
    QString location() const;
    /// Throws InputError if the user's file has been written since. `path` names it in the message.
    void requireUnchanged(const QString& path) const;
};

/// 32 hexadecimal digits.
QByteArray hashOf(QByteArrayView bytes);

} // namespace kp
