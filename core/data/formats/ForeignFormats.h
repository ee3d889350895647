#pragma once

#include <QString>

namespace kp {

/// For a container that is known but not supported: "an HDF5 file; …", with a way out. Otherwise empty. It goes by the
/// ending, and else by the file's first bytes, which may be empty.
QString foreignFormatOf(const QString& ending, const QByteArray& start);

} // namespace kp
