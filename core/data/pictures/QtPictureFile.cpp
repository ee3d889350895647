// PNG, JPEG, BMP and TIFF, through Qt's plugins.
#include "core/data/InputError.h"
#include "core/data/formats/Picture.h"
#include "core/data/pictures/Orientation.h"
#include "core/data/pictures/PictureFaults.h"
#include "core/data/pictures/PictureFormats.h"

#include <QImageReader>
#include <QImageWriter>

#include <cstring>

namespace kp {
namespace {

struct SampleLayout {
    QImage::Format format;
    Scalar scalar;
    int channels;
};

SampleLayout layoutFor(const QImage& image)
{
    if (image.format() == QImage::Format_Grayscale16)
        return {image.format(), scalars::uint16, 1};
    if (image.format() == QImage::Format_Grayscale8)
        return {image.format(), scalars::uint8, 1};
    if (image.pixelFormat().typeInterpretation() == QPixelFormat::FloatingPoint)
        return {QImage::Format_RGBA32FPx4, scalars::float32, 4};
    if (image.depth() > 32)
        return {QImage::Format_RGBA64, scalars::uint16, 4};
    return {QImage::Format_RGBA8888, scalars::uint8, 4};
}

} // namespace

Array readQtPicture(QFile& file, const ReadOptions& options)
{
    // A picture is often saved under the ending of another format.
    const QByteArray format = QImageReader::imageFormat(&file);
    if (format.startsWith("tif"))
        return readTiff(file, options);
    if (format == "pbm" || format == "pgm" || format == "ppm")
        return readPnm(file, options);
    return decodeWithQt(file, options);
}

Array decodeWithQt(QFile& file, const ReadOptions& options, int page)
{
    file.seek(0);
    QImageReader::setAllocationLimit(0); // the size is checked here instead
    QImageReader reader(&file);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    if (page > 0 && !reader.jumpToImage(page))
        throw InputError(reader.errorString());
    if (const QSize size = reader.size(); size.isValid())
        checkPictureSize(Extent(size.width(), size.height()), options);
    const QByteArray format = reader.format();
    const uchar* mapped = file.map(0, file.size());
    const QByteArrayView bytes(mapped, mapped ? file.size() : 0);
    if (format == "jpeg")
        requireWholeJpeg(bytes);
    if (format == "bmp")
        requireWholeBmp(bytes);
    QImage image = reader.read();
    if (image.isNull())
        throw InputError(phrase("it is damaged, or not a picture (%1)", reader.errorString()));

    const SampleLayout layout = layoutFor(image);
    image.convertTo(layout.format);
    Array samples(ElementType::of(layout.scalar, layout.channels), Extent(image.width(), image.height()));
    for (int y = 0; y < image.height(); ++y)
        std::memcpy(samples.element(samples.extent().width() * y), image.constScanLine(y),
                    samples.type().sizeBytes * image.width());
    if (format == "png")
        samples = turnedUpright(samples, pngOrientation(bytes));
    return fromSamples(samples, layout.scalar.isInteger() ? (1 << layout.scalar.bits()) - 1 : 1, options);
}

void writeQtPicture(QIODevice& file, const Array& array, const QString& ending)
{
    const bool hasDeepSamples = ending == "png" || ending.startsWith("tif");
    const Scalar depth = hasDeepSamples ? sampleDepthFor(array) : scalars::uint8;
    const Array samples = toSamples(array, depth);
    const bool isGrey = samples.type().leaves.size() == 1;
    const QImage::Format format = depth.bytes == 1 ? (isGrey ? QImage::Format_Grayscale8 : QImage::Format_RGBA8888)
                                                   : (isGrey ? QImage::Format_Grayscale16 : QImage::Format_RGBA64);
    const Extent& extent = samples.extent();
    const QImage image(reinterpret_cast<const uchar*>(samples.data()), static_cast<int>(extent.width()),
                       static_cast<int>(extent.height()),
                       static_cast<qsizetype>(extent.width() * samples.type().sizeBytes), format);
    QImageWriter writer(&file, ending.toLatin1());
    if (ending.startsWith("jp"))
        writer.setQuality(95);
    if (!writer.write(image))
        throw InputError(writer.errorString());
}

} // namespace kp
