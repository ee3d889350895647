#pragma once

#include <QProcessEnvironment>

namespace kp {

class SharedFolder;

/// Makes the programs that start with this environment load the layer, and build from source in place of their caches.
/// Throws InputError.
void addLayer(QProcessEnvironment& environment, const SharedFolder& folder);

} // namespace kp
