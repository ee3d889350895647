#pragma once

#include "core/data/Array.h"

#include <QByteArrayView>

namespace kp {

/// The picture as it is meant to be seen. `orientation` is the tag of TIFF and Exif, from 1 (as stored) to 8.
Array turnedUpright(const Array& samples, int orientation);

/// The tag in a PNG file's Exif chunk, which Qt does not read. 1 if there is none.
int pngOrientation(QByteArrayView file);

} // namespace kp
