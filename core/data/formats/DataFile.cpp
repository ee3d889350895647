#include "core/data/formats/DataFile.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLibrary>

namespace kp {
namespace {

struct FileFormat {
    enum class Kind { Array, Sequence, Picture }; // only a sequence has `skip` and `take`

    const char* title;
    QStringList endings;
    Kind kind;
    // Null for pictures, which the module reads and writes.
    Array (*read)(QFile&, const ReadOptions&) = nullptr;
    void (*write)(QIODevice&, const Array&, const QString&) = nullptr;
};

const PictureCodec& pictureCodec()
{
    QLibrary library(QCoreApplication::applicationDirPath() + "/../lib/kernelpad/pictures.so");
    const auto codec = reinterpret_cast<const PictureCodec* (*)()>(library.resolve("kernelpadPictureCodec"));
    if (!codec)
        throw InputError(phrase("the picture formats are not installed: %1", library.errorString()));
    return *codec();
}

/// The last one takes every other ending.
const std::vector<FileFormat>& fileFormats()
{
    using enum FileFormat::Kind;
    static const std::vector<FileFormat> formats{
        {"NumPy arrays", {"npy"}, Array, readNpy, writeNpy},
        {"Text tables", {"csv", "tsv", "txt"}, Sequence, readText, writeText},
        {"Pictures", {"png", "jpg", "jpeg", "bmp"}, Picture},
        {"TIFF pictures", {"tif", "tiff"}, Picture},
        {"PNM pictures", {"pnm", "ppm", "pgm", "pbm"}, Picture},
        {"OpenEXR pictures", {"exr"}, Picture},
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
    if (const std::uint64_t size = extent.bytes(elementType.sizeBytes); size > maxBytes) {
        throw InputError(phrase("its %1 elements of %2 need %3, and the limit is %4", extent, elementType.name,
                                bytesText(size, maxBytes), bytesText(maxBytes, size)));
    }
}

Array readDataFile(const QString& path, const ReadOptions& options)
{
    QFile file(path);
    openForReading(file);
    return readDataFile(path, file, options);
}

Array readDataFile(const QString& path, QFile& file, const ReadOptions& options)
{
    return blame({}, path, [&] {
        const FileFormat& format = formatOf(path);
        if ((options.skip || options.take) && format.kind != FileFormat::Kind::Sequence)
            throw InputError("skip and take are for text and raw files only");
        return format.read ? format.read(file, options) : pictureCodec().read(file, options, endingOf(path));
    });
}

void writeDataFile(const QString& path, const Array& array)
{
    writeFile(path, [&](QIODevice& file) {
        blame({}, "cannot write " + path, [&] {
            const auto write = formatOf(path).write ? formatOf(path).write : pictureCodec().write;
            write(file, array, endingOf(path));
        });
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
