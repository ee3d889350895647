#include "core/data/formats/Picture.h"

#include "core/data/ImageFormat.h"
#include "core/data/InputError.h"
#include "core/data/Statistics.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kp {
namespace {

constexpr int alphaChannel = 3;

TypePtr ownPixelType(const Array& samples, bool forImage)
{
    Scalar scalar = samples.type().leaves.front().scalar;
    if (!forImage)
        return samples.typePtr();
    if (scalar.encoding == Scalar::Encoding::Unsigned && scalar.bytes <= 2)
        scalar.encoding = Scalar::Encoding::Unorm;
    return ImageFormat::rgbaOf(scalar).pixelType();
}

void requireGrey(const Array& samples, const ElementType& type)
{
    for (std::uint64_t index = 0; samples.type().leaves.size() > 1 && index < samples.count(); ++index) {
        if (samples.at(index, 0).bits() != samples.at(index, 1).bits() ||
            samples.at(index, 0).bits() != samples.at(index, 2).bits())
            throw InputError(phrase(
                "it is a colour picture, but %1 has one channel; use a type with four, or a grey picture", type.name));
    }
}

/// Copies one channel. Integer samples have few values, so each is converted once.
void copyChannel(const Array& samples, std::size_t channel, double white, Array& array, std::size_t leaf)
{
    const Leaf from = samples.type().leaves[channel];
    const Leaf to = array.type().leaves[leaf];
    const auto convert = [&](const Number& sample) -> Number {
        if (to.scalar.isInteger())
            return sample;
        const double scaled = sample.toDouble() / white;
        return to.scalar.isNormalized() ? std::clamp(std::isnan(scaled) ? 0 : scaled, 0.0, 1.0) : scaled;
    };
    const bool isTabled = from.scalar.isInteger() && from.scalar.bytes <= 2 && !to.scalar.packedBits;
    std::vector<std::optional<std::array<std::byte, 8>>> table(isTabled ? 1 << from.scalar.bits() : 0);
    std::uint64_t index = 0;
    try {
        for (; index < array.count(); ++index) {
            if (!isTabled) {
                array.setWithinRange(index, leaf, convert(samples.at(index, channel)));
                continue;
            }
            const std::uint64_t sample = from.scalar.loadBits(samples.element(index) + from.offset);
            if (!table[sample])
                to.scalar.store(table[sample].emplace().data(), convert(sample));
            std::memcpy(array.element(index) + to.offset, table[sample]->data(), to.scalar.bytes);
        }
    } catch (const InputError& error) {
        const std::uint64_t width = array.extent().width();
        throw InputError(phrase("pixel (%1, %2): %3", index % width, index / width, error.message()));
    }
}

} // namespace

std::vector<int> pictureChannels(const ElementType& type)
{
    if (type.leaves.size() > 4)
        throw InputError(phrase("a pixel has up to 4 channels, but %1 has %2 numbers", type.name, type.leaves.size()));
    const QStringList names = type.leafNames();
    const auto channelNamed = [](const QString& name) {
        return name.size() == 1 ? QStringView(u"rgba").indexOf(name) : -1;
    };
    const bool areNamed = std::ranges::all_of(names, [&](const QString& name) { return channelNamed(name) >= 0; });
    std::vector<int> channels;
    for (const QString& name : names)
        channels.push_back(static_cast<int>(areNamed ? channelNamed(name) : std::ssize(channels)));
    return channels;
}

void checkPictureSize(const Extent& extent, const ReadOptions& options)
{
    if (extent.count() > maxPicturePixels)
        throw InputError(phrase("it has %1 pixels, and the limit is %2 in all", extent, maxPicturePixels));
    options.checkSize(extent, options.type ? *options.type : *ElementType::of(scalars::uint8));
}

Array fromSamples(const Array& samples, double white, const ReadOptions& options)
{
    const TypePtr type = options.type ? options.type : ownPixelType(samples, options.forImage);
    const std::vector<int> channels = pictureChannels(*type);
    const bool isGrey = samples.type().leaves.size() == 1;
    if (channels.size() == 1)
        requireGrey(samples, *type);
    options.checkSize(samples.extent(), *type);

    Array array(type, samples.extent());
    for (std::size_t leaf = 0; leaf < channels.size(); ++leaf) {
        if (!isGrey || channels[leaf] != alphaChannel) {
            copyChannel(samples, isGrey ? 0 : channels[leaf], white, array, leaf);
            continue;
        }
        const Number opaque = type->leaves[leaf].scalar.isInteger() ? white : 1.0;
        for (std::uint64_t index = 0; index < array.count(); ++index)
            array.set(index, leaf, opaque);
    }
    return array;
}

Scalar sampleDepthFor(const Array& array)
{
    const Scalar scalar = array.type().leaves.front().scalar;
    if (scalar.isNormalized())
        return scalar.bits() > 8 ? scalars::uint16 : scalars::uint8;
    if (!scalar.isInteger() || scalar.bytes == 1)
        return scalars::uint8;
    return scalar == scalars::uint16 || merged(statistics(array)).max > 255 ? scalars::uint16 : scalars::uint8;
}

Array toSamples(const Array& array, Scalar depth)
{
    const Extent& extent = array.extent();
    if (extent.dimensions < 2 || extent.depth() != 1)
        throw InputError(phrase("a picture needs a 2D size, such as size = [width, height], but this has %1", extent));
    const std::vector<int> channels = pictureChannels(array.type());
    const bool isGrey = channels.size() == 1;
    const bool isOpaque = !isGrey && std::ranges::count(channels, alphaChannel) == 0;
    const double white = depth.isInteger() && depth.bytes <= 2 ? (1 << depth.bits()) - 1 : 1;

    Array samples(ElementType::of(depth, isGrey ? 1 : 4), Extent(extent.width(), extent.height()));
    std::uint64_t index = 0;
    try {
        for (; index < array.count(); ++index) {
            for (std::size_t leaf = 0; leaf < channels.size(); ++leaf) {
                Number value = array.at(index, leaf);
                if (value.isReal() && depth.isInteger() && depth.bytes <= 2)
                    value =
                        std::isnan(value.toDouble()) ? 0 : std::lround(std::clamp(value.toDouble(), 0.0, 1.0) * white);
                samples.setWithinRange(index, isGrey ? 0 : channels[leaf], value);
            }
            if (isOpaque)
                samples.set(index, alphaChannel, white);
        }
    } catch (const InputError& error) {
        throw InputError(phrase("pixel (%1, %2): %3; save it as .npy instead", index % extent.width(),
                                index / extent.width(), error.message()));
    }
    return samples;
}

} // namespace kp
