#include "core/data/InputError.h"
#include "core/data/formats/Picture.h"
#include "core/data/pictures/PictureFormats.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <set>

namespace kp {
namespace {

Scalar scalarOf(Imf::PixelType type)
{
    return type == Imf::UINT ? scalars::uint32 : type == Imf::HALF ? scalars::float16 : scalars::float32;
}

Imf::PixelType pixelTypeOf(Scalar scalar)
{
    return scalar.isInteger() ? Imf::UINT : scalar.bytes == 2 ? Imf::HALF : Imf::FLOAT;
}

/// `names` has one entry per leaf of the samples.
Imf::FrameBuffer frameBufferOver(const Array& samples, const QStringList& names, const Imath::Box2i& window)
{
    const ElementType& type = samples.type();
    Imf::FrameBuffer frame;
    for (qsizetype leaf = 0; leaf < names.size(); ++leaf) {
        frame.insert(names[leaf].toStdString(),
                     Imf::Slice::Make(pixelTypeOf(type.leaves[leaf].scalar), samples.data() + type.leaves[leaf].offset,
                                      window, type.sizeBytes, type.sizeBytes * samples.extent().width(), 1, 1,
                                      leaf == 3 ? 1.0 : 0.0));
    }
    return frame;
}

/// The channels that give grey, grey and alpha, or red, green, blue and alpha. Renderers put a layer's name before
/// them.
QStringList exrChannelsToRead(const Imf::ChannelList& channels)
{
    QStringList all;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        all.append(channel.name());
    if (all.size() == 1)
        return all;
    if (all == QStringList{"A", "Y"})
        return {"Y", "A"};
    QStringList reds = all.contains("R") ? QStringList{"R"} : all.filter(".R");
    reds.removeIf([](const QString& name) { return !name.endsWith('R'); });
    if (reds.size() != 1)
        throw InputError(phrase("it has no single set of R, G and B channels, but %1", all.join(", ")));
    const QString layer = reds.front().chopped(1);
    return {layer + 'R', layer + 'G', layer + 'B', layer + 'A'};
}

/// The samples in a type that holds every channel exactly. Grey with alpha becomes RGBA.
Array readExrSamples(Imf::InputFile& input, const Extent& extent, QStringList names)
{
    const Imath::Box2i window = input.header().dataWindow();
    const Imf::ChannelList& channels = input.header().channels();
    std::set<Imf::PixelType> types;
    for (const QString& name : names) {
        if (const Imf::Channel* channel = channels.findChannel(name.toStdString()))
            types.insert(channel->type);
    }
    const Scalar common = types.size() == 1 ? scalarOf(*types.begin()) : scalars::float32;
    const bool mixesIntegers = types.size() > 1 && types.contains(Imf::UINT);
    if (names.size() != 2 && !mixesIntegers) {
        Array samples(ElementType::of(common, static_cast<int>(names.size())), extent);
        input.setFrameBuffer(frameBufferOver(samples, names, window));
        input.readPixels(window.min.y, window.max.y);
        return samples;
    }

    if (names.size() == 2)
        names = {names[0], names[0], names[0], names[1]};
    Array samples(ElementType::of(mixesIntegers ? scalars::float64 : common, 4), extent);
    for (qsizetype leaf = 0; leaf < names.size(); ++leaf) {
        const Imf::Channel* channel = channels.findChannel(names[leaf].toStdString());
        const Array plane = channel ? readExrSamples(input, extent, {names[leaf]}) : Array();
        for (std::uint64_t index = 0; index < samples.count(); ++index)
            samples.set(index, leaf, channel ? plane.at(index) : Number(leaf == 3 ? 1 : 0));
    }
    return samples;
}

/// Integers are written as floats, which every viewer shows, as long as a float holds them all.
Scalar exrDepthFor(const Array& array)
{
    if (array.type().commonScalar() == scalars::float16)
        return scalars::float16;
    for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf) {
        for (std::uint64_t index = 0; array.type().leaves[leaf].scalar.isInteger() && index < array.count(); ++index) {
            if (const double number = array.at(index, leaf).toDouble(); std::abs(number) > 0x1p24)
                return scalars::uint32;
        }
    }
    return scalars::float32;
}

} // namespace

Array readExr(QFile& file, const ReadOptions& options)
{
    try {
        Imf::InputFile input(QFile::encodeName(file.fileName()).constData());
        const Imath::Box2i window = input.header().dataWindow();
        const Extent extent(std::int64_t{window.max.x} - window.min.x + 1,
                            std::int64_t{window.max.y} - window.min.y + 1);
        checkPictureSize(extent, options);
        if (!input.isComplete())
            throw InputError("the picture is cut short");
        QStringList names = exrChannelsToRead(input.header().channels());
        const bool wantsAlpha = options.type ? options.type->leaves.size() == 4 : options.forImage;
        if (names.size() == 2 && !wantsAlpha)
            names.removeLast();
        return fromSamples(readExrSamples(input, extent, names), 1, options);
    } catch (const Iex::BaseExc& error) {
        throw InputError(phrase("it is damaged, or not an OpenEXR picture (%1)",
                                QString(error.what()).replace(file.fileName(), "it")));
    }
}

void writeExr(QIODevice& file, const Array& array, const QString&)
{
    const Scalar depth = exrDepthFor(array);
    const Array samples = toSamples(array, depth);
    const QStringList names = samples.type().leaves.size() == 1 ? QStringList{"Y"} : QStringList{"R", "G", "B", "A"};
    Imf::Header header(static_cast<int>(samples.extent().width()), static_cast<int>(samples.extent().height()));
    for (const QString& name : names)
        header.channels().insert(name.toStdString(), Imf::Channel(pixelTypeOf(depth)));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile output(stream, header); // complete only when it is destroyed
        output.setFrameBuffer(frameBufferOver(samples, names, header.dataWindow()));
        output.writePixels(static_cast<int>(samples.extent().height()));
    }
    file.write(QByteArray::fromStdString(stream.str()));
}

} // namespace kp
