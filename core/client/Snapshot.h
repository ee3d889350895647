#pragma once

#include "core/protocol/BlobSource.h"

namespace kp {

/// Texts by the absolute paths of their files.
using FileTexts = QMap<QString, QByteArray>;

/// The files of one run, or of all the runs of one tool. Each question is put to the disk once, and its answer then
/// stands, a failure too. So an edit during Tune changes nothing, whatever builds and engines come after it. Copies are
/// cheap, share their answers, and may be used from several threads. Errors are InputErrors.
class Snapshot {
public:
    /// `unsaved` is used in place of what is on the disk.
    explicit Snapshot(const FileTexts& unsaved);
    Snapshot() : Snapshot(FileTexts()) {}

    /// A source, a header or a script, as `plainText` gives it.
    QByteArray text(const QString& path) const;
    QByteArray binary(const QString& path) const;
    Blob data(const QString& path) const;
    BlobSource dataSource() const;
    bool isFolder(const QString& path) const;
    /// The path of the header with that name in that folder; empty if there is none.
    QString findHeader(const QString& name, const QString& folder) const;

private:
    struct Answers;

    std::shared_ptr<Answers> m_answers;
};

/// As UTF-8 or as the bytes it has, without a byte order mark, and with "\n" for line ends.
QByteArray plainText(QByteArray bytes);

} // namespace kp
