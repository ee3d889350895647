#pragma once

#include "core/protocol/Messages.h"
#include "core/protocol/system/Blob.h"

namespace kp {

/// The data files that clients have sent to this machine, in the user's cache folder. They outlive the link, so that a
/// later command need not send them again. Errors are InputErrors.
class BlobCache {
public:
    BlobCache();

    std::optional<Blob> find(const DataFile& file) const;
    /// Makes room by removing the blobs that were used longest ago, but none of `inUse`. `nextPart` gives the bytes
    /// piece by piece.
    Blob add(const DataFile& file, const std::vector<DataFile>& inUse,
             const std::function<QByteArray()>& nextPart) const;

private:
    QString pathOf(const DataFile& file) const;

    QString m_folder;
};

} // namespace kp
