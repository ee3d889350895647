// Qt's plugin premultiplies alpha and refuses 32-bit grey, so plain grey and RGB files are read with libtiff.
#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"
#include "core/data/formats/Picture.h"

#include <cstring>
#include <tiffio.h>

namespace kp {

Array readTiff(QFile& file, const ReadOptions& options)
{
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpen(QFile::encodeName(file.fileName()).constData(), "r"),
                                                      TIFFClose);
    const auto tag = [&](std::uint32_t name, auto value) {
        TIFFGetFieldDefaulted(tiff.get(), name, &value);
        return value;
    };
    const auto word = [&](std::uint32_t name) { return tag(name, std::uint16_t{}); };
    if (!tiff)
        return readQtPicture(file, options);
    const std::size_t channels = word(TIFFTAG_SAMPLESPERPIXEL);
    const unsigned bits = word(TIFFTAG_BITSPERSAMPLE);
    const bool isFloat = word(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
    const bool isGrey = word(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISBLACK && (channels == 1 || channels == 2);
    const bool isColour = word(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB && (channels == 3 || channels == 4);
    if (!(isGrey || isColour) || !std::has_single_bit(bits) || bits < (isFloat ? 16 : 8) || bits > 64 ||
        TIFFIsTiled(tiff.get()) || word(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG ||
        word(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT)
        return readQtPicture(file, options);

    const Extent extent(tag(TIFFTAG_IMAGEWIDTH, std::uint32_t{}), tag(TIFFTAG_IMAGELENGTH, std::uint32_t{}));
    checkPictureSize(extent, options);
    using enum Scalar::Encoding;
    const Scalar scalar{isFloat                                          ? Float
                        : word(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT ? Signed
                                                                         : Unsigned,
                        static_cast<std::uint8_t>(bits / 8)};
    const std::uint64_t white = isFloat ? 1 : UINT64_MAX >> (64 - bits + (scalar.encoding == Signed ? 1 : 0));
    Array samples(ElementType::of(scalar, channels == 1 ? 1 : 4), extent);
    std::vector<std::byte> row(
        std::max<std::uint64_t>(TIFFScanlineSize64(tiff.get()), extent.width() * channels * scalar.bytes));
    for (std::uint64_t index = 0; index < samples.count(); ++index) {
        const auto y = static_cast<std::uint32_t>(index / extent.width());
        if (index % extent.width() == 0 && TIFFReadScanline(tiff.get(), row.data(), y) < 0)
            throw InputError(phrase("it is damaged or cut short at row %1", y));
        const std::byte* pixel = row.data() + index % extent.width() * channels * scalar.bytes;
        for (std::size_t leaf = 0; leaf < samples.type().leaves.size(); ++leaf) {
            if (leaf == 3 && channels == 3)
                samples.set(index, leaf, white);
            else
                std::memcpy(samples.element(index) + leaf * scalar.bytes,
                            pixel + (isGrey ? leaf / 3 : leaf) * scalar.bytes, scalar.bytes);
        }
    }
    return fromSamples(samples, static_cast<double>(white), options);
}

} // namespace kp
