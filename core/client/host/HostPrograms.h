#pragma once

#include "core/client/host/HostTokens.h"
#include "core/data/InputError.h"

#include <QStringList>

namespace kp {

/// OpenCL C that stands in the strings of a host program.
struct HostProgram {
    /// That of its variable, or else of its first kernel. It has a number after it if an earlier one is called the
    /// same.
    QString name;
    QStringList kernels;
    HostText text;
    QByteArray file; ///< the whole of the host file

    /// For a position in the text, the line and the column in the file.
    Place placeAt(qsizetype position) const;
    /// The other way; -1 if that line has nothing of the text.
    qsizetype positionOf(const Place& place) const;
};

/// In the order of the file. None if it is OpenCL C itself, or holds no kernel.
std::vector<HostProgram> hostProgramsIn(const QByteArray& file, const QString& path);

} // namespace kp
