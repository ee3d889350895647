#pragma once

#include "core/data/formats/Formats.h"

namespace kp {

// As the functions of Formats.h.

Array readQtPicture(QFile& file, const ReadOptions& options);
void writeQtPicture(QIODevice& file, const Array& array, const QString& ending);

/// For the readers of other picture formats, which leave some files to Qt.
Array decodeWithQt(QFile& file, const ReadOptions& options, int page = 0);

Array readTiff(QFile& file, const ReadOptions& options);
/// A volume, with its numbers as they are.
void writeTiffPages(QIODevice& file, const Array& array);

Array readPnm(QFile& file, const ReadOptions& options);
void writePnm(QIODevice& file, const Array& array, const QString& ending);

Array readExr(QFile& file, const ReadOptions& options);
void writeExr(QIODevice& file, const Array& array, const QString& ending);

} // namespace kp
