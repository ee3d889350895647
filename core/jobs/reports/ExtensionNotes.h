#pragma once

#include <QStringList>

namespace kp {

/// One line on what an extension or an OpenCL C feature gives; empty for an uncommon one.
QString extensionNote(const QString& name);
/// All that have such a line.
QStringList notedExtensions();

} // namespace kp
