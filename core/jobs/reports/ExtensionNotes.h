#pragma once

#include <QString>

namespace kp {

/// One line on what an extension or an OpenCL C feature gives; empty for an uncommon one.
QString extensionNote(const QString& name);

} // namespace kp
