#pragma once

#include "core/data/ElementType.h"

namespace kp {

/// A channel order and type, spelled as in a pad: "RGBA" and "unorm_int8".
struct ImageFormat {
    QString order;
    QString type;

    /// Takes "RGBA float" in any letter case. Throws InputError.
    static ImageFormat parse(const QString& text);
    static QStringList orders();
    static QStringList types();
    /// RGBA with channels that hold this scalar.
    static ImageFormat rgbaOf(Scalar scalar);

    QString text() const { return order + ' ' + type; }
    /// One pixel: a scalar, or a vector whose members are r, g, b and a in storage order.
    TypePtr pixelType() const;
};

} // namespace kp
