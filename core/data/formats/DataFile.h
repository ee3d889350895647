#pragma once

#include "core/data/Array.h"

#include <limits>

class QFile;
class QIODevice;

namespace kp {

struct ReadOptions {
    /// What to convert to. Null: the file's own type.
    TypePtr type;
    /// With a null type, a picture's samples become normalised RGBA channels.
    bool forImage = false;
    std::optional<std::uint64_t> skip;
    std::optional<std::uint64_t> take;
    QString array;      ///< which of several in the file
    bool isRaw = false; ///< read its bytes, whatever its format
    bool wantsFirstPage = false;
    /// Checked before memory is taken.
    std::uint64_t maxBytes = std::numeric_limits<std::uint64_t>::max();

    /// Throws InputError if that much data is over the limit.
    void checkSize(const Extent& extent, const ElementType& elementType) const;
};

// The file's ending chooses the format, in any letter case. Errors are InputErrors that name the file.
Array readDataFile(const QString& path, const ReadOptions& options);
/// The same, with the bytes in an open file of any name.
Array readDataFile(const QString& path, QFile& file, const ReadOptions& options);
/// `name` is for a format that names its arrays.
void writeDataFile(const QString& path, const Array& array, const QString& name = "data");

/// Whether the file can tell an image its format.
bool hasOwnPixelFormat(const QString& path);
/// Whether the ending is that of a format other than raw bytes.
bool isKnownDataFile(const QString& path);
/// For file dialogs: "NumPy arrays (*.npy)" and so on.
QStringList dataFileFilters();

} // namespace kp
