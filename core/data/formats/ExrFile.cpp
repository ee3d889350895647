#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"
#include "core/data/formats/Picture.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

namespace kp {
namespace {

/// `names` has one entry per leaf of the samples, which are halves or floats.
Imf::FrameBuffer frameBufferOver(const Array& samples, const QStringList& names, const Imath::Box2i& window)
{
    const ElementType& type = samples.type();
    Imf::FrameBuffer frame;
    for (qsizetype leaf = 0; leaf < names.size(); ++leaf) {
        frame.insert(names[leaf].toStdString(),
                     Imf::Slice::Make(type.leaves[leaf].scalar.bytes == 2 ? Imf::HALF : Imf::FLOAT,
                                      samples.data() + type.leaves[leaf].offset, window, type.sizeBytes,
                                      type.sizeBytes * samples.extent().width(), 1, 1, leaf == 3 ? 1.0 : 0.0));
    }
    return frame;
}

/// The channels that give grey, or red, green, blue and alpha. Renderers put a layer's name before them.
QStringList exrChannelsToRead(const Imf::ChannelList& channels)
{
    QStringList all;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        all.append(channel.name());
    if (all.size() == 1 || all == QStringList{"A", "Y"})
        return {all.back()};
    QStringList reds = all.contains("R") ? QStringList{"R"} : all.filter(".R");
    reds.removeIf([](const QString& name) { return !name.endsWith('R'); });
    if (reds.size() != 1)
        throw InputError(phrase("it has no single set of R, G and B channels, but %1", all.join(", ")));
    const QString layer = reds.front().chopped(1);
    return {layer + 'R', layer + 'G', layer + 'B', layer + 'A'};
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
        const QStringList names = exrChannelsToRead(input.header().channels());
        const bool isHalf = input.header().channels()[names.front().toStdString()].type == Imf::HALF;
        const bool keepsHalf = isHalf && !options.type;
        const Array samples(
            ElementType::of(keepsHalf ? scalars::float16 : scalars::float32, static_cast<int>(names.size())), extent);
        input.setFrameBuffer(frameBufferOver(samples, names, window));
        input.readPixels(window.min.y, window.max.y);
        Array array = fromSamples(samples, 1, options);
        if (names.size() == 1 && input.header().channels().findChannel("A") && array.type().leaves.size() == 4) {
            const Array alpha(ElementType::of(scalars::float32), extent);
            input.setFrameBuffer(frameBufferOver(alpha, {"A"}, window));
            input.readPixels(window.min.y, window.max.y);
            const std::vector<int> channels = pictureChannels(array.type());
            for (std::uint64_t index = 0; index < array.count(); ++index)
                array.set(index, std::ranges::find(channels, 3) - channels.begin(), alpha.at(index));
        }
        return array;
    } catch (const Iex::BaseExc& error) {
        throw InputError(phrase("it is damaged, or not an OpenEXR picture (%1)", error.what()));
    }
}

void writeExr(QIODevice& file, const Array& array, const QString&)
{
    const bool isHalf = array.type().commonScalar() == scalars::float16;
    const Array samples = toSamples(array, isHalf ? scalars::float16 : scalars::float32);
    const QStringList names = samples.type().leaves.size() == 1 ? QStringList{"Y"} : QStringList{"R", "G", "B", "A"};
    Imf::Header header(static_cast<int>(samples.extent().width()), static_cast<int>(samples.extent().height()));
    for (const QString& name : names)
        header.channels().insert(name.toStdString(), Imf::Channel(isHalf ? Imf::HALF : Imf::FLOAT));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile output(stream, header); // complete only when it is destroyed
        output.setFrameBuffer(frameBufferOver(samples, names, header.dataWindow()));
        output.writePixels(static_cast<int>(samples.extent().height()));
    }
    file.write(QByteArray::fromStdString(stream.str()));
}

} // namespace kp
