#include "core/jobs/capture/RecordedLaunch.h"

#include "core/data/Files.h"

namespace kp {
namespace {

/// OpenCL's constants of one family, which follow each other from the first on.
QString wordFor(std::uint32_t constant, std::uint32_t first, const QStringList& words, const char* family)
{
    const QString word = words.value(constant - first);
    if (word.isEmpty())
        throw InputError(phrase("a pad has no word for the %1 0x%2", family, QString::number(constant, 16)));
    return word;
}

} // namespace

QByteArrayView RecordedLaunch::map(const QString& path)
{
    QFile& file = *mapped.emplace_back(std::make_shared<QFile>(path));
    openForReading(file);
    const uchar* bytes = file.map(0, file.size());
    if (!bytes)
        throw InputError(phrase("cannot read %1: %2", path, file.size() == 0 ? "it is empty" : file.errorString()));
    return {bytes, file.size()};
}

void describeImage(RecordedMemory& image, std::uint32_t objectType, std::uint32_t channelOrder,
                   std::uint32_t channelType)
{
    image.imageKind =
        wordFor(objectType, 0x10F1, {"2d", "3d", "2d_array", "1d", "1d_array", "1d_buffer"}, "image type");
    image.imageFormat =
        wordFor(channelOrder, 0x10B0,
                {"R",  "A",   "RG",   "RA",    "RGB", "RGBA", "BGRA",  "ARGB",  "INTENSITY", "LUMINANCE",
                 "Rx", "RGx", "RGBx", "DEPTH", "",    "sRGB", "sRGBx", "sRGBA", "sBGRA",     "ABGR"},
                "channel order") +
        ' ' +
        wordFor(channelType, 0x10D0,
                {"snorm_int8", "snorm_int16", "unorm_int8", "unorm_int16", "unorm_short_565", "unorm_short_555",
                 "unorm_int_101010", "signed_int8", "signed_int16", "signed_int32", "unsigned_int8", "unsigned_int16",
                 "unsigned_int32", "half_float", "float", "", "unorm_int_101010_2"},
                "channel type");
    image.extent.dimensions = image.imageKind[0].digitValue() + (image.imageKind.endsWith("array") ? 1 : 0);
}

SamplerSpec samplerWith(bool isNormalized, std::uint32_t addressing, std::uint32_t filter)
{
    const QString address =
        wordFor(addressing, 0x1130, {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"}, "addressing mode");
    return {{}, isNormalized, address, wordFor(filter, 0x1140, {"nearest", "linear"}, "filter")};
}

} // namespace kp
