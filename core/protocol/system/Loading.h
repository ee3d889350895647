#pragma once

#include <QString>

namespace kp {

/// Becomes the program with that name beside this one. It returns only if that fails, with the reason.
QString replaceProcess(const QString& name, char** arguments);

/// Loads a driver as the ICD loader would. Gives its real path, or throws with the dynamic linker's reason.
QString loadDriverLibrary(const QString& library);

} // namespace kp
