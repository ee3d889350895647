#pragma once

#include <QString>

namespace kp {

struct BuiltInNote {
    QString signature; ///< with T for any scalar or vector type that the function takes
    QString sentence;
};

/// Empty for a function that is not among the common ones.
BuiltInNote builtInNote(const QString& name);

} // namespace kp
