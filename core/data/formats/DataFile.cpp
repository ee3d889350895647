#include "core/data/formats/DataFile.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

#include <QFileInfo>

namespace kp {
namespace {

struct FileFormat {
    enum class Kind { Array, Sequence, Picture }; // only a sequence has `skip` and `take`

    const char* title;
    QStringList endings;
    Kind kind;
    Array (*read)(QFile&, const ReadOptions&);
    void (*write)(QIODevice&, const Array&, const QString&);
};

/// The last one takes every other ending.
const std::vector<FileFormat>& fileFormats()
{
    using enum FileFormat::Kind;
    static const std::vector<FileFormat> formats{
        {"NumPy arrays", {"npy"}, Array, readNpy, writeNpy},
        {"Text tables", {"csv", "tsv", "txt"}, Sequence, readText, writeText},
        {"Pictures", {"png", "jpg", "jpeg", "bmp"}, Picture, readQtPicture, writeQtPicture},
        {"TIFF pictures", {"tif", "tiff"}, Picture, readTiff, writeQtPicture},
        {"PNM pictures", {"pnm", "ppm", "pgm", "pbm"}, Picture, readPnm, writePnm},
        {"OpenEXR pictures", {"exr"}, Picture, readExr, writeExr},
        {"Raw bytes", {}, Sequence, readRaw, writeRaw},
    };
    return formats;
}

QString endingOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

const FileFormat& formatOf(const QString& path)
{
    for (const FileFormat& format : fileFormats()) {
        if (format.endings.contains(endingOf(path)))
            return format;
    }
    return fileFormats().back();
}

} // namespace

void ReadOptions::checkSize(const Extent& extent, const ElementType& elementType) const
{
    if (extent.count() == 0)
        throw InputError("it holds no data");
    if (extent.bytes(elementType.sizeBytes) > maxBytes) {
        throw InputError(phrase("its %1 elements of %2 need %3, and the limit is %4", extent, elementType.name,
                                bytesText(extent.bytes(elementType.sizeBytes)), bytesText(maxBytes)));
    }
}

Array readDataFile(const QString& path, const ReadOptions& options)
{
    QFile file(path);
    openForReading(file);
    return blame({}, path, [&] {
        const FileFormat& format = formatOf(path);
        if ((options.skip || options.take) && format.kind != FileFormat::Kind::Sequence)
            throw InputError("skip and take are for text and raw files only");
        return format.read(file, options);
    });
}

void writeDataFile(const QString& path, const Array& array)
{
    writeFile(path, [&](QIODevice& file) {
        blame({}, "cannot write " + path, [&] { formatOf(path).write(file, array, endingOf(path)); });
    });
}

bool isPictureFile(const QString& path)
{
    return formatOf(path).kind == FileFormat::Kind::Picture;
}

bool isKnownDataFile(const QString& path)
{
    return !formatOf(path).endings.isEmpty();
}

QStringList dataFileFilters()
{
    QStringList filters;
    for (const FileFormat& format : fileFormats())
        filters.append(
            phrase("%1 (%2)", format.title, format.endings.isEmpty() ? "*" : "*." + format.endings.join(" *.")));
    return filters;
}

} // namespace kp
