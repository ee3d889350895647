#include "core/data/formats/ForeignFormats.h"

#include "core/data/Phrase.h"

#include <QStringList>

#include <algorithm>

namespace kp {
namespace {

struct ForeignFormat {
    const char* title;
    const char* endings;
    const char* wayOut;
    /// Long enough not to be met by chance in raw numbers.
    std::string_view signature{};
    qsizetype signatureAt = 0;
};

constexpr const char* asNumPy = "convert it to .npy";
constexpr const char* asPng = "convert it to .png, .tif or .exr";
constexpr const char* unpack = "unpack it";

// Those without endings are supported under their own.
constexpr ForeignFormat foreignFormats[] = {
    {"an HDF5 file", "h5 hdf5 hdf he5 nxs", "save the array as .npy with h5py", "\x89HDF\r\n"},
    {"a MATLAB file", "mat", "save the array as .npy with scipy.io.loadmat", "MATLAB "},
    {"a NetCDF file", "nc nc4", asNumPy, "CDF\x01"},
    {"a DICOM file", "dcm dicom", "convert it to .nii or .nrrd", "DICM", 128},
    {"a FITS file", "fits fit fts", asNumPy, "SIMPLE  ="},
    {"a volume with a header of its own", "mha mhd nhdr mgz mrc vtk vti", "convert it to .nii or .nrrd"},
    {"a GIF picture", "gif", asPng, "GIF8"},
    {"a WebP picture", "webp", asPng, "WEBPVP8", 8},
    {"a picture in another format", "heic heif avif jxl jp2 psd tga dds ktx ktx2 hdr pfm ico svg dng cr2 cr3 nef arw",
     asPng},
    {"a video", "mp4 mov avi mkv webm", "save a frame as .png", "ftyp", 4},
    {"sound in another format", "mp3 ogg opus m4a aac aif aiff", "convert it to .wav or .flac", "OggS"},
    {"compressed with gzip", "gz tgz", unpack, "\x1f\x8b\x08"},
    {"compressed with xz", "xz", unpack,
     "\xfd"
     "7zXZ"},
    {"compressed with Zstandard", "zst", unpack, "\x28\xb5\x2f\xfd"},
    {"a zip archive", "zip", unpack, "PK\x03\x04"},
    {"an archive", "bz2 lz4 7z rar tar", unpack},
    {"a spreadsheet", "xlsx xls ods", "save it as .csv"},
    {"a table in Arrow's formats", "parquet arrow feather", "save it as .csv or .npy", "PAR1"},
    {"a file of Python's or of a model", "pkl pickle pt pth safetensors onnx gguf", asNumPy},
    {"a mesh", "ply stl glb gltf", "save its points as .csv or .npy"},
    {"a document", "json xml pdf", "save its numbers as .csv or .npy"},
    {"a NumPy array", "", "give it the ending .npy", "\x93NUMPY"},
    {"a PNG picture", "", "give it the ending .png", "\x89PNG\r\n"},
    {"a JPEG picture", "", "give it the ending .jpg", "JFIF", 6},
    {"an NRRD volume", "", "give it the ending .nrrd", "NRRD000"},
    {"a WAV sound", "", "give it the ending .wav", "WAVEfmt ", 8},
    {"a FLAC sound", "", "give it the ending .flac", "fLaC"},
    {"a Matrix Market file", "", "give it the ending .mtx", "%%MatrixMarket"},
};

} // namespace

QString foreignFormatOf(const QString& ending, const QByteArray& start)
{
    const ForeignFormat* found = std::ranges::find_if(foreignFormats, [&](const ForeignFormat& format) {
        return QString(format.endings).split(' ', Qt::SkipEmptyParts).contains(ending);
    });
    if (found == std::end(foreignFormats))
        found = std::ranges::find_if(foreignFormats, [&](const ForeignFormat& format) {
            return !format.signature.empty() &&
                   start.mid(format.signatureAt).toStdString().starts_with(format.signature);
        });
    return found == std::end(foreignFormats) ? QString() : phrase("%1; %2", found->title, found->wayOut);
}

} // namespace kp
