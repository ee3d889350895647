#pragma once

#include "core/data/formats/DataFile.h"

#include <QFile>

namespace kp {

// Each format is one source file with these two functions, and one row in DataFile.cpp. Their errors leave out the
// file's name, which the caller adds. A writer's `ending` is in lower case.

Array readNpy(QFile& file, const ReadOptions& options);
Array readNpyStream(QIODevice& file, const ReadOptions& options);
void writeNpy(QIODevice& file, const Array& array, const QString& ending);

Array readText(QFile& file, const ReadOptions& options);
void writeText(QIODevice& file, const Array& array, const QString& ending);

Array readRaw(QFile& file, const ReadOptions& options);
void writeRaw(QIODevice& file, const Array& array, const QString& ending);

/// What each of the modules in core/data/pictures and core/data/containers gives, through its function kernelpadCodec.
struct FileCodec {
    Array (*read)(QFile& file, const ReadOptions& options, const QString& ending);
    void (*write)(QIODevice& file, const Array& array, const QString& ending, const QString& name);
};

/// Fills the array from the file's position on.
void readExactly(QIODevice& file, Array& array);

} // namespace kp
