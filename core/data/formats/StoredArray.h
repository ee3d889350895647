#pragma once

#include "core/data/formats/DataFile.h"

namespace kp {

// What the formats share that hold numbers in a block, with a header that describes it.

/// One number in an item. Items of complex and structured types have several.
struct StoredField {
    std::size_t offset = 0;
    Scalar scalar; ///< 16 bytes for NumPy's long double
    bool isBigEndian = false;
};

struct StoredLayout {
    std::vector<StoredField> fields;
    std::size_t itemBytes = 0;
    bool isFortranOrder = false;
    std::vector<std::uint64_t> shape; ///< slowest axis first
    // What a stored number is multiplied by, and what is then added.
    double slope = 1;
    double intercept = 0;

    bool isScaled() const { return slope != 1 || intercept != 0; }
};

/// Reads the block from the file's position on, and converts it by value.
Array readStored(QIODevice& file, const StoredLayout& layout, const ReadOptions& options);

/// A grid whose points each have `components` numbers, such as a volume or a sound. Unlike in NumPy's files, no axis
/// of the grid can stand for a vector's components.
struct StoredGrid {
    std::vector<std::uint64_t> sizes; ///< fastest axis first
    std::uint64_t components = 1;
    StoredField number;
    double slope = 1;
    double intercept = 0;

    /// Of an array's elements, which must have numbers of one type; normalised ones become floats.
    static StoredGrid of(const Array& array);
};

/// The same for a grid. An image without a format gets floats.
Array readGrid(QIODevice& file, const StoredGrid& grid, ReadOptions options);
/// Without padding, and as `grid.number` says.
void writeGrid(QIODevice& file, const Array& array, const StoredGrid& grid);

std::uint64_t productOf(const std::vector<std::uint64_t>& axes);
/// "(3, 4)", as NumPy writes it.
QString shapeText(const std::vector<std::uint64_t>& shape);

} // namespace kp
