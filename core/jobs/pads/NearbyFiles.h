#pragma once

#include <QStringList>

namespace kp {

// Where a project usually keeps what a source needs. Only the compiler can confirm what these find.

/// The folder from which an #include finds a header of that name; empty if there is none near the source.
QString nearbyFolderWith(const QString& header, const QString& source);

/// The other files in the source's folder that seem to define the function, type or macro, the smallest first.
QStringList siblingsDefining(const QString& name, const QString& source);

} // namespace kp
