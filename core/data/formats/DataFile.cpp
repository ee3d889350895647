#include "core/data/formats/DataFile.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"
#include "core/data/formats/ForeignFormats.h"
#include "core/data/formats/Formats.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLibrary>

namespace kp {
namespace {

struct FileFormat {
    /// Only a sequence has `skip` and `take`. For a volume or a container, they mean its raw bytes.
    enum class Kind { Array, Sequence, Picture, Volume, Container };

    const char* title;
    QStringList endings;
    Kind kind;
    // Null for those that a module reads and writes.
    Array (*read)(QFile&, const ReadOptions&) = nullptr;
    void (*write)(QIODevice&, const Array&, const QString&) = nullptr;
};

const FileCodec& codecOf(const FileFormat& format)
{
    const char* module = format.kind == FileFormat::Kind::Picture ? "pictures" : "containers";
    QLibrary library(phrase("%1/../lib/kernelpad/%2.so", QCoreApplication::applicationDirPath(), module));
    const auto codec = reinterpret_cast<const FileCodec* (*)()>(library.resolve("kernelpadCodec"));
    if (!codec)
        throw InputError(phrase("the module for this format is not installed: %1", library.errorString()));
    return *codec();
}

/// The last one takes every other ending.
const std::vector<FileFormat>& fileFormats()
{
    using enum FileFormat::Kind;
    static const std::vector<FileFormat> formats{
        {"NumPy arrays", {"npy"}, Array, readNpy, writeNpy},
        {"NumPy archives", {"npz"}, Container},
        {"Text tables", {"csv", "tsv", "txt"}, Sequence, readText, writeText},
        {"Pictures", {"png", "jpg", "jpeg", "bmp"}, Picture},
        {"TIFF pictures and volumes", {"tif", "tiff"}, Picture},
        {"PNM pictures", {"pnm", "ppm", "pgm", "pbm"}, Picture},
        {"OpenEXR pictures", {"exr"}, Picture},
        {"NIfTI volumes", {"nii", "nii.gz"}, Volume},
        {"NRRD volumes", {"nrrd"}, Volume},
        {"Sound", {"wav", "flac"}, Container},
        {"Matrix Market", {"mtx", "mtx.gz"}, Container},
        {"Raw bytes", {}, Sequence, readRaw, writeRaw},
    };
    return formats;
}

QString endingOf(const QString& path)
{
    const QString name = QFileInfo(path).fileName().toLower();
    return name.endsWith(".nii.gz") || name.endsWith(".mtx.gz") ? name.right(6) : QFileInfo(name).suffix();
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
        using enum FileFormat::Kind;
        const FileFormat& format = formatOf(path);
        const QString ending = endingOf(path);
        const bool isPart = options.skip || options.take;
        const bool isRaw = options.isRaw ||
                           (isPart && (format.kind == Volume || format.kind == Container || format.endings.isEmpty()));
        if (!options.array.isEmpty() && (isRaw || (ending != "npz" && !ending.startsWith("mtx"))))
            throw InputError("'array' is for the arrays of .npz and .mtx files only");
        if (isRaw)
            return readRaw(file, options);
        if (isPart && format.kind != Sequence)
            throw InputError("skip and take are for text and raw files only; raw = true reads this one as bytes");
        if (const QString foreign = foreignFormatOf(ending, file.peek(160));
            format.endings.isEmpty() && !foreign.isEmpty())
            throw InputError(
                phrase("it cannot be read as it is, being %1, or set raw = true to read its bytes", foreign));
        return format.read ? format.read(file, options) : codecOf(format).read(file, options, ending);
    });
}

void writeDataFile(const QString& path, const Array& array, const QString& name)
{
    const FileFormat& format = formatOf(path);
    if (const QString foreign = foreignFormatOf(endingOf(path), {}); !foreign.isEmpty())
        throw InputError(
            phrase("cannot write %1: such a file is %2, which is not supported; save it as .npy, or as .bin "
                   "for its raw bytes",
                   path, foreign.section(';', 0, 0)));
    writeFile(path, [&](QIODevice& file) {
        blame({}, "cannot write " + path, [&] {
            if (format.write)
                format.write(file, array, endingOf(path));
            else
                codecOf(format).write(file, array, endingOf(path), name);
        });
    });
}

bool hasOwnPixelFormat(const QString& path)
{
    return formatOf(path).kind == FileFormat::Kind::Picture || formatOf(path).kind == FileFormat::Kind::Volume;
}

bool isKnownDataFile(const QString& path)
{
    return !formatOf(path).endings.isEmpty() || !foreignFormatOf(endingOf(path), {}).isEmpty();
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
