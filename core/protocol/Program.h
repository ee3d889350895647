#pragma once

#include <QMap>
#include <QString>

namespace kp {

/// All that the driver compiles: a source with its headers, or a binary. It names no file of the user's.
struct Program {
    QByteArray source;
    QString options;
    QByteArray binary;
    QMap<QString, QByteArray> headers; ///< by the relative path under which the source includes them

    bool operator==(const Program&) const = default;
};

/// Whether a header may have that name: it must stay below the folder of the headers.
bool isHeaderName(const QString& name);

/// In a helper: makes these headers the only files in its working directory. Throws InputError.
void layOutHeaders(const Program& program);

} // namespace kp
