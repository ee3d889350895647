// Qt's plugin premultiplies alpha, and misreads or refuses many layouts of deep samples. So grey and RGB files are read
// with libtiff, and Qt gets only palettes, other colour spaces and samples of less than a byte.
#include "core/data/InputError.h"
#include "core/data/formats/Picture.h"
#include "core/data/pictures/Orientation.h"
#include "core/data/pictures/PictureFormats.h"

#include <QTemporaryFile>

#include <cstring>
#include <tiffio.h>

namespace kp {
namespace {

constexpr std::uint64_t maxTileBytes = 256 << 20;

template <class Field>
Field tiffField(TIFF* tiff, std::uint32_t tag)
{
    Field value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

void requireAllParts(TIFF* tiff, std::uint64_t fileBytes)
{
    const std::uint32_t parts = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (std::uint32_t part = 0; part < parts; ++part) {
        const std::uint64_t offset = TIFFGetStrileOffset(tiff, part);
        if (offset == 0 || offset > fileBytes || TIFFGetStrileByteCount(tiff, part) > fileBytes - offset)
            throw InputError(phrase("the picture is cut short: part %1 of its %2 is missing", part + 1, parts));
    }
}

class TiffReader {
public:
    explicit TiffReader(TIFF* tiff)
        : m_tiff(tiff), m_extent(tiffField<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                                 tiffField<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH)),
          m_channels(word(TIFFTAG_SAMPLESPERPIXEL)), m_bits(word(TIFFTAG_BITSPERSAMPLE)),
          m_planes(word(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? m_channels : 1)
    {
    }

    bool hasPlainSamples() const
    {
        const int meaning = word(TIFFTAG_PHOTOMETRIC);
        return m_bits >= 8 && (meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE ||
                               (meaning == PHOTOMETRIC_RGB && m_channels >= 3));
    }

    Array read(const ReadOptions& options)
    {
        checkPictureSize(m_extent, options);
        if (m_channels > 4)
            throw InputError(phrase("it has %1 channels, and a pixel has up to 4; save it as .npy", m_channels));
        m_scalar = sampleType();
        m_samples = Array(ElementType::of(m_scalar, m_channels == 1 ? 1 : 4), m_extent);
        for (std::uint16_t plane = 0; plane < m_planes; ++plane) {
            if (TIFFIsTiled(m_tiff))
                readTiles(plane);
            else
                readRows(plane);
        }
        completePixels();
        return fromSamples(turnedUpright(m_samples, word(TIFFTAG_ORIENTATION)), static_cast<double>(white()), options);
    }

private:
    std::uint16_t word(std::uint32_t tag) const { return tiffField<std::uint16_t>(m_tiff, tag); }

    Scalar sampleType() const
    {
        const auto bytes = static_cast<std::uint8_t>(std::bit_ceil((m_bits + 7) / 8));
        const bool isWhole = m_bits == bytes * 8U && m_bits <= 64;
        const int format = word(TIFFTAG_SAMPLEFORMAT);
        if (format == SAMPLEFORMAT_IEEEFP && isWhole && m_bits >= 16)
            return {Scalar::Encoding::Float, bytes};
        if (format == SAMPLEFORMAT_INT && isWhole)
            return {Scalar::Encoding::Signed, bytes};
        if ((format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) && (isWhole || m_bits < 32))
            return {Scalar::Encoding::Unsigned, bytes};
        throw InputError(phrase("its samples of %1 bits are in a format that cannot be read (SampleFormat %2); save it "
                                "as .npy",
                                m_bits, format));
    }

    std::uint64_t white() const
    {
        if (!m_scalar.isInteger())
            return 1;
        return UINT64_MAX >> (64 - m_bits + (m_scalar.encoding == Scalar::Encoding::Signed ? 1 : 0));
    }

    /// libtiff gives whole bytes in this machine's order. Other depths are packed, with the highest bit first.
    std::uint64_t sampleAt(const std::byte* row, std::uint64_t index) const
    {
        std::uint64_t sample = 0;
        if (m_bits % 8 == 0) {
            std::memcpy(&sample, row + index * (m_bits / 8), m_bits / 8);
            return sample;
        }
        const std::uint64_t endBit = (index + 1) * m_bits;
        for (std::uint64_t byte = index * m_bits / 8; byte * 8 < endBit; ++byte)
            sample = sample << 8 | std::to_integer<std::uint64_t>(row[byte]);
        return sample >> (8 - endBit % 8) % 8 & white();
    }

    /// Puts the pixels of a decoded row, or of a tile's row, in their place from (x, y) on.
    void place(const std::byte* row, std::uint16_t plane, std::uint64_t x, std::uint64_t y, std::uint64_t count)
    {
        const std::size_t channelsInRow = m_channels / m_planes;
        for (std::uint64_t pixel = 0; pixel < count; ++pixel) {
            std::byte* to = m_samples.element(y * m_extent.width() + x + pixel) + plane * m_scalar.bytes;
            for (std::size_t channel = 0; channel < channelsInRow; ++channel) {
                const std::uint64_t sample = sampleAt(row, pixel * channelsInRow + channel);
                std::memcpy(to + channel * m_scalar.bytes, &sample, m_scalar.bytes);
            }
        }
    }

    void readRows(std::uint16_t plane)
    {
        Array row(ElementType::of(scalars::uint8), Extent(TIFFScanlineSize64(m_tiff)));
        for (std::uint32_t y = 0; y < m_extent.height(); ++y) {
            if (row.count() == 0 || TIFFReadScanline(m_tiff, row.data(), y, plane) < 0)
                throw InputError(phrase("it is damaged or cut short at row %1", y));
            place(row.data(), plane, 0, y, m_extent.width());
        }
    }

    void readTiles(std::uint16_t plane)
    {
        const std::uint64_t width = tiffField<std::uint32_t>(m_tiff, TIFFTAG_TILEWIDTH);
        const std::uint64_t height = tiffField<std::uint32_t>(m_tiff, TIFFTAG_TILELENGTH);
        const std::uint64_t tileBytes = TIFFTileSize64(m_tiff);
        if (tileBytes == 0 || tileBytes > maxTileBytes)
            throw InputError(phrase("its tiles have %1 pixels, and the limit is %2 for each", Extent(width, height),
                                    bytesText(maxTileBytes)));
        Array tile(ElementType::of(scalars::uint8), Extent(tileBytes));
        for (std::uint64_t top = 0; top < m_extent.height(); top += height) {
            for (std::uint64_t left = 0; left < m_extent.width(); left += width) {
                if (TIFFReadTile(m_tiff, tile.data(), left, top, 0, plane) < 0)
                    throw InputError(phrase("it is damaged or cut short in the tile at (%1, %2)", left, top));
                for (std::uint64_t y = 0; y < std::min(height, m_extent.height() - top); ++y)
                    place(tile.data() + y * (tileBytes / height), plane, left, top + y,
                          std::min(width, m_extent.width() - left));
            }
        }
    }

    /// Makes grey and alpha, or three channels, into RGBA.
    void completePixels()
    {
        const bool isInverted =
            word(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE && m_scalar.encoding == Scalar::Encoding::Unsigned;
        for (std::uint64_t index = 0; index < m_samples.count(); ++index) {
            if (isInverted)
                m_samples.set(index, 0, white() - m_samples.at(index).bits());
            if (m_channels == 2) {
                m_samples.set(index, 3, m_samples.at(index, 1));
                m_samples.set(index, 1, m_samples.at(index));
                m_samples.set(index, 2, m_samples.at(index));
            } else if (m_channels == 3) {
                m_samples.set(index, 3, white());
            }
        }
    }

    TIFF* m_tiff;
    Extent m_extent;
    std::uint16_t m_channels;
    unsigned m_bits;
    std::uint16_t m_planes;
    Scalar m_scalar;
    Array m_samples;
};

} // namespace

Array readTiff(QFile& file, const ReadOptions& options)
{
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
    // "c" keeps the file's own strips, whose sizes are checked here.
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFOpen(QFile::encodeName(file.fileName()).constData(), "rc"),
                                                      TIFFClose);
    if (!tiff)
        return decodeWithQt(file, options);
    const auto readPage = [&] {
        requireAllParts(tiff.get(), file.size());
        TiffReader reader(tiff.get());
        return reader.hasPlainSamples()
                   ? reader.read(options)
                   : decodeWithQt(file, options, static_cast<int>(TIFFCurrentDirectory(tiff.get())));
    };
    std::vector<Array> pages{readPage()};
    const Extent size = pages.front().extent();
    while (!options.wantsFirstPage && !TIFFLastDirectory(tiff.get())) {
        if (!TIFFReadDirectory(tiff.get()))
            throw InputError(phrase("it is damaged or cut short after page %1", pages.size()));
        // Previews, masks and the levels of a pyramid are no slices.
        const bool isSmaller = Extent(tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                                      tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH))
                                       .count() *
                                   3 <
                               size.count();
        if (isSmaller ||
            (tiffField<std::uint32_t>(tiff.get(), TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            continue;
        options.checkSize(Extent(size.width(), size.height(), pages.size() + 1), pages.front().type());
        pages.push_back(blame({}, phrase("page %1", pages.size() + 1), readPage));
        if (pages.back().extent() != size || !pages.back().type().hasLayoutOf(pages.front().type()))
            throw InputError(phrase(
                "page %1 is unlike the first, so they make no volume; a 'size' of two numbers takes only the first",
                pages.size()));
    }
    if (pages.size() == 1)
        return pages.front();
    Array volume(pages.front().typePtr(), Extent(size.width(), size.height(), pages.size()));
    for (std::size_t index = 0; index < pages.size(); ++index) {
        const Array page = std::move(pages[index]);
        std::memcpy(volume.element(index * page.count()), page.data(), page.sizeBytes());
    }
    return volume;
}

void writeTiffPages(QIODevice& file, const Array& array)
{
    const Extent& extent = array.extent();
    const Scalar own = array.type().leaves.front().scalar;
    const Scalar depth = own.isNormalized() ? sampleDepthFor(array) : own;
    QTemporaryFile scratch;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
        scratch.open()
            ? TIFFOpen(QFile::encodeName(scratch.fileName()).constData(), array.sizeBytes() >> 30 ? "w8" : "w")
            : nullptr,
        TIFFClose);
    for (std::uint64_t z = 0; z < extent.depth(); ++z) {
        const Extent size(extent.width(), extent.height());
        Array page = toSamples(array.view(array.typePtr(), size, z * size.bytes(array.type().sizeBytes)), depth);
        const bool isGrey = page.type().leaves.size() == 1;
        const std::pair<std::uint32_t, std::uint64_t> fields[] = {
            {TIFFTAG_IMAGEWIDTH, size.width()},
            {TIFFTAG_IMAGELENGTH, size.height()},
            {TIFFTAG_ROWSPERSTRIP, size.height()},
            {TIFFTAG_BITSPERSAMPLE, depth.bits()},
            {TIFFTAG_SAMPLESPERPIXEL, isGrey ? 1 : 4},
            {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
            {TIFFTAG_PHOTOMETRIC, isGrey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
            {TIFFTAG_SAMPLEFORMAT, !depth.isInteger()                           ? SAMPLEFORMAT_IEEEFP
                                   : depth.encoding == Scalar::Encoding::Signed ? SAMPLEFORMAT_INT
                                                                                : SAMPLEFORMAT_UINT}};
        const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        const auto isSet = [&](const auto& field) {
            return TIFFSetField(tiff.get(), field.first, static_cast<std::uint32_t>(field.second)) != 0;
        };
        if (!tiff || !std::ranges::all_of(fields, isSet) ||
            (!isGrey && !TIFFSetField(tiff.get(), TIFFTAG_EXTRASAMPLES, 1, &alpha)) ||
            TIFFWriteEncodedStrip(tiff.get(), 0, page.data(), static_cast<tmsize_t>(page.sizeBytes())) < 0 ||
            !TIFFWriteDirectory(tiff.get()))
            throw InputError("its pages cannot be written to a temporary file");
    }
    tiff.reset();
    while (!scratch.atEnd())
        file.write(scratch.read(1 << 20));
}

} // namespace kp
