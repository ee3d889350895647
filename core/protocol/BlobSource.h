#pragma once

#include "core/data/formats/DataFile.h"
#include "core/pad/Scope.h"
#include "core/protocol/system/Blob.h"

#include <QFile>

namespace kp {

/// Gives a pad its data files from blobs.
class BlobSource final : public DataSource {
public:
    /// `blobAt` throws InputError for a file that cannot be read.
    explicit BlobSource(std::function<Blob(const QString& path)> blobAt) : m_blobAt(std::move(blobAt)) {}

    QByteArray keyOf(const QString& path) const override { return m_blobAt(path).key; }

    Array read(const QString& path, const ReadOptions& options) const override
    {
        const Blob blob = m_blobAt(path);
        QFile file(blob.location());
        if (!file.open(QIODevice::ReadOnly))
            throw InputError(phrase("cannot read %1: %2", path, file.errorString()));
        blob.requireUnchanged(path);
        Array array = readDataFile(path, file, options);
        blob.requireUnchanged(path);
        return array;
    }

private:
    std::function<Blob(const QString&)> m_blobAt;
};

} // namespace kp
