#pragma once

#include "core/pad/Pad.h"

namespace kp {

/// Changes to a pad for one run, as the command line's --set, --load, -I and -D give them. Paths are absolute.
struct Overrides {
    QMap<QString, QString> params;
    QMap<QString, QString> files;
    QStringList include;
    QMap<QString, QString> defines;
};

/// A pad's text with all that is needed to read it, in any process.
struct PadSource {
    QString path;
    QString text;
    Overrides overrides;

    /// Throws InputError.
    Pad read() const;
};

} // namespace kp
