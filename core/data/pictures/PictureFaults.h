#pragma once

#include <QByteArrayView>

namespace kp {

// Qt's decoders make up the pixels that a file lacks, and take the memory for all that its header claims. These
// checks come before them, and throw InputError.

void requireWholeBmp(QByteArrayView file);
void requireWholeJpeg(QByteArrayView file);

} // namespace kp
