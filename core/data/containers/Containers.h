#pragma once

#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"
#include "core/data/formats/StoredArray.h"

namespace kp {

// As the functions of Formats.h.

Array readNpz(QFile& file, const ReadOptions& options);
void writeNpz(QIODevice& file, const Array& array, const QString& name);

Array readNifti(QIODevice& file, const ReadOptions& options);
void writeNifti(QIODevice& file, const Array& array);

Array readNrrd(QFile& file, const ReadOptions& options);
void writeNrrd(QIODevice& file, const Array& array);

Array readSound(QFile& file, const ReadOptions& options);
void writeSound(QIODevice& file, const Array& array, const QString& ending);

Array readMatrixMarket(QIODevice& file, const ReadOptions& options);
void writeMatrixMarket(QIODevice& file, const Array& array);

} // namespace kp
