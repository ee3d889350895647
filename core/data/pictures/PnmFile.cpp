// Qt's own reader rescales every PNM file to 8 bits, which would lose a 16-bit file's samples.
#include "core/data/InputError.h"
#include "core/data/formats/Picture.h"
#include "core/data/pictures/PictureFormats.h"

#include <cctype>

namespace kp {
namespace {

class PnmStream {
public:
    explicit PnmStream(QByteArrayView bytes) : m_bytes(bytes) {}

    unsigned byte()
    {
        if (m_at >= m_bytes.size())
            throw InputError("the picture is cut short");
        return static_cast<uchar>(m_bytes[m_at++]);
    }

    /// A decimal number after any white space and comments. Plain bitmaps need no space between their digits.
    unsigned number(int mostDigits = 9)
    {
        unsigned next = byte();
        for (bool inComment = false; inComment || std::isspace(static_cast<int>(next)) || next == '#'; next = byte())
            inComment = (inComment || next == '#') && next != '\n';
        if (!std::isdigit(static_cast<int>(next)))
            throw InputError(phrase("byte %1 should be part of a number", m_at - 1));
        unsigned value = next - '0';
        while (--mostDigits > 0 && m_at < m_bytes.size() && std::isdigit(static_cast<uchar>(m_bytes[m_at])))
            value = value * 10 + byte() - '0';
        return value;
    }

private:
    QByteArrayView m_bytes;
    qsizetype m_at = 0;
};

} // namespace

Array readPnm(QFile& file, const ReadOptions& options)
{
    const uchar* bytes = file.map(0, file.size());
    if (!bytes || file.size() < 2 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6')
        throw InputError("it is not a PNM picture");
    const bool isPlain = bytes[1] <= '3';
    const bool isBitmap = (bytes[1] - '0') % 3 == 1;
    const std::size_t channels = (bytes[1] - '0') % 3 == 0 ? 3 : 1;
    PnmStream in({bytes + 2, file.size() - 2});
    const std::uint64_t width = in.number();
    const Extent extent(width, in.number());
    const unsigned white = isBitmap ? 255 : in.number();
    if (white == 0 || white > 65535)
        throw InputError(phrase("its largest sample, %1, is not between 1 and 65535", white));
    checkPictureSize(extent, options);
    in.byte();

    unsigned packed = 0;
    const auto nextSample = [&](std::uint64_t x) {
        if (isBitmap) {
            packed = isPlain ? in.number(1) << 7 : x % 8 == 0 ? in.byte() : packed << 1;
            return packed & 0x80 ? 0 : white;
        }
        if (isPlain)
            return in.number();
        const unsigned high = white > 255 ? in.byte() << 8 : 0;
        return high | in.byte();
    };
    Array samples(ElementType::of(white > 255 ? scalars::uint16 : scalars::uint8, channels == 1 ? 1 : 4), extent);
    for (std::uint64_t index = 0; index < samples.count(); ++index) {
        for (std::size_t channel = 0; channel < channels; ++channel)
            samples.set(index, channel, nextSample(index % width));
        if (channels > 1)
            samples.set(index, 3, white);
    }
    return fromSamples(samples, white, options);
}

void writePnm(QIODevice& file, const Array& array, const QString& ending)
{
    const Scalar depth = sampleDepthFor(array);
    const Array samples = toSamples(array, depth);
    const bool isGrey = samples.type().leaves.size() == 1;
    if (ending == "pbm" || (ending == "pgm" && !isGrey))
        throw InputError(phrase("a .%1 file cannot hold these pixels; use .pnm or .png", ending));
    const std::size_t channels = isGrey && ending != "ppm" ? 1 : 3;
    QByteArray bytes = phrase("P%1\n%2 %3\n%4\n", channels == 1 ? 5 : 6, array.extent().width(),
                              array.extent().height(), (1 << depth.bits()) - 1)
                           .toLatin1();
    for (std::uint64_t index = 0; index < samples.count(); ++index) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const std::uint64_t sample = samples.at(index, isGrey ? 0 : channel).bits();
            if (depth.bytes == 2)
                bytes += static_cast<char>(sample >> 8);
            bytes += static_cast<char>(sample);
        }
    }
    file.write(bytes);
}

} // namespace kp
