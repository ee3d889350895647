#pragma once

#include <QByteArray>

namespace kp {

/// By its magic number, in either byte order.
inline bool isSpirV(const QByteArray& binary)
{
    return binary.startsWith("\x03\x02\x23\x07") || binary.startsWith("\x07\x23\x02\x03");
}

} // namespace kp
