#pragma once

#include <QMap>
#include <QString>

namespace kp {

/// The folder into which recorded launches are written. No file that is there is changed. Names are relative to it,
/// and errors are InputErrors.
class PadFolder {
public:
    /// Makes it, and tries that it can be written.
    explicit PadFolder(const QString& path);

    QString pathOf(const QString& name) const { return m_path + '/' + name; }
    /// The stem, or the stem with a number, with which none of the endings names a file.
    QString freeStem(const QString& stem, const QStringList& endings) const;
    void write(const QString& name, const QByteArray& bytes) const;
    /// Gives the name of a file with these bytes. Equal ones are stored once.
    QString addData(QByteArrayView bytes) const;

    /// For the stems of the programs that were written, by a hash of their files.
    QMap<QByteArray, QString> programStems;

private:
    QString m_path;
};

} // namespace kp
