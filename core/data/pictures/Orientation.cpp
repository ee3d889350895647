#include "core/data/pictures/Orientation.h"

#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

#include <cstring>

namespace kp {
namespace {

constexpr int asStored = 1;

/// Exif data is laid out as a TIFF file is.
int exifOrientation(QByteArrayView chunk)
{
    constexpr quint16 orientationTag = 274;
    constexpr QByteArrayView jpegPrefix("Exif\0\0", 6); // which some converters keep
    const QByteArray exif = (chunk.startsWith(jpegPrefix) ? chunk.sliced(jpegPrefix.size()) : chunk).toByteArray();
    QDataStream in(exif);
    in.setByteOrder(exif.startsWith("II") ? QDataStream::LittleEndian : QDataStream::BigEndian);
    quint32 signature = 0;
    quint32 directory = 0;
    quint16 entries = 0;
    in >> signature >> directory;
    in.device()->seek(directory);
    for (in >> entries; entries > 0 && in.status() == QDataStream::Ok; --entries) {
        quint16 tag = 0;
        quint16 type = 0;
        quint32 count = 0;
        quint16 value = 0;
        quint16 padding = 0;
        in >> tag >> type >> count >> value >> padding;
        if (tag == orientationTag)
            return value;
    }
    return asStored;
}

} // namespace

Array turnedUpright(const Array& samples, int orientation)
{
    if (orientation <= asStored || orientation > 8)
        return samples;
    const bool swapsAxes = orientation >= 5;
    const bool mirrorsColumns = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool mirrorsRows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const std::uint64_t width = samples.extent().width();
    const std::uint64_t height = samples.extent().height();
    Array upright(samples.typePtr(), swapsAxes ? Extent(height, width) : Extent(width, height));
    for (std::uint64_t index = 0; index < samples.count(); ++index) {
        const std::uint64_t x = mirrorsColumns ? width - 1 - index % width : index % width;
        const std::uint64_t y = mirrorsRows ? height - 1 - index / width : index / width;
        std::memcpy(upright.element(swapsAxes ? x * height + y : y * width + x), samples.element(index),
                    samples.type().sizeBytes);
    }
    return upright;
}

int pngOrientation(QByteArrayView file)
{
    constexpr qsizetype signatureBytes = 8;
    constexpr qsizetype frameBytes = 12; // length and name before a chunk, checksum after it
    for (qsizetype at = signatureBytes; at + frameBytes <= file.size();) {
        const qsizetype length = qFromBigEndian<quint32>(file.data() + at);
        if (file.sliced(at + 4).startsWith("eXIf") && at + frameBytes + length <= file.size())
            return exifOrientation(file.sliced(at + 8, length));
        at += frameBytes + length;
    }
    return asStored;
}

} // namespace kp
