#include "core/data/containers/Containers.h"
#include "core/data/containers/Streams.h"

#include <QBuffer>
#include <QRegularExpression>

#include <cmath>
#include <sndfile.h>

namespace kp {
namespace {

constexpr int savedRate = 48'000;
using Sound = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

Sound openSound(QIODevice& file, int mode, SF_INFO& info)
{
    static const auto deviceOf = [](void* user) { return static_cast<QIODevice*>(user); };
    static SF_VIRTUAL_IO calls{
        [](void* user) -> sf_count_t { return deviceOf(user)->size(); },
        [](sf_count_t offset, int from, void* user) -> sf_count_t {
            QIODevice* device = deviceOf(user);
            const sf_count_t to = offset + (from == SEEK_CUR ? device->pos() : from == SEEK_END ? device->size() : 0);
            return to >= 0 && device->seek(to) ? to : -1;
        },
        [](void* to, sf_count_t size, void* user) -> sf_count_t {
            return deviceOf(user)->read(static_cast<char*>(to), size);
        },
        [](const void* from, sf_count_t size, void* user) -> sf_count_t {
            return deviceOf(user)->write(static_cast<const char*>(from), size);
        },
        [](void* user) -> sf_count_t { return deviceOf(user)->pos(); }};
    Sound sound(sf_open_virtual(&calls, mode, &info, &file), sf_close);
    if (!sound)
        throw InputError(phrase(mode == SFM_READ ? "it is damaged, or not a sound (%1)" : "%1", sf_strerror(nullptr)));
    return sound;
}

/// The library reads what there is of a WAV file, and tells only its log. A program that writes to a pipe cannot know
/// the length, and gives about the largest.
void requireWholeSound(SNDFILE* sound)
{
    QByteArray log(1 << 14, 0);
    sf_command(sound, SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size()));
    const auto match = QRegularExpression(R"(\ndata : (\d+) \(should be (\d+)\))").match(log.constData());
    if (const qint64 promised = match.captured(1).toLongLong();
        promised > match.captured(2).toLongLong() && promised < 0x7fff0000)
        throw InputError(phrase("it is cut short: it has %1 of its %2 bytes of sound", match.captured(2), promised));
}

} // namespace

Array readSound(QFile& file, const ReadOptions& options)
{
    SF_INFO info{};
    const Sound sound = openSound(file, SFM_READ, info);
    requireWholeSound(sound.get());
    ReadOptions wanted = options;
    wanted.type = options.type ? options.type : ElementType::of(scalars::float32);
    const auto channels = static_cast<std::uint64_t>(info.channels);
    const Extent extent(channels, info.frames);
    wanted.checkSize(extent, *ElementType::of(wanted.type->leaves.front().scalar));

    // Integer types keep the samples. The scaled ones are exact in a double.
    const int coding = info.format & SF_FORMAT_SUBMASK;
    const int bits = coding == SF_FORMAT_PCM_S8 || coding == SF_FORMAT_PCM_U8  ? 8
                     : coding == SF_FORMAT_PCM_24                              ? 24
                     : coding == SF_FORMAT_PCM_32                              ? 32
                     : coding == SF_FORMAT_FLOAT || coding == SF_FORMAT_DOUBLE ? 1
                                                                               : 16;
    const double scale = wanted.type->leaves.front().scalar.isInteger() ? std::ldexp(1, bits - 1) : 1;
    Array samples(ElementType::of(scalars::float64), extent);
    if (sf_readf_double(sound.get(), reinterpret_cast<double*>(samples.data()), info.frames) != info.frames)
        throw InputError("it is damaged or cut short");
    return fromNumbers(std::span(samples.data(), samples.sizeBytes()),
                       {{extent.height()}, channels, {0, scalars::float64}, scale}, wanted);
}

void writeSound(QIODevice& file, const Array& array, const QString& ending)
{
    const StoredGrid grid = StoredGrid::of(array);
    const Scalar scalar = grid.number.scalar;
    // As it is read for a scalar type: a row for each frame.
    const bool hasRows = grid.components == 1 && grid.sizes.size() == 2 && grid.sizes.front() <= 8;
    if ((scalar.isInteger() && scalar != scalars::int16) || (array.count() != grid.sizes.front() && !hasRows))
        throw InputError(phrase("a sound is a row of floats or shorts, with its channels as components, but this is %1 "
                                "elements of %2; save it as .npy instead",
                                array.extent(), array.type().name));
    const bool isFlac = ending == "flac";
    SF_INFO info{.samplerate = savedRate,
                 .channels = static_cast<int>(hasRows ? grid.sizes.front() : grid.components),
                 .format = (isFlac ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | (scalar.isInteger() ? SF_FORMAT_PCM_16
                                                                        : isFlac           ? SF_FORMAT_PCM_24
                                                                                           : SF_FORMAT_FLOAT)};
    // The library's own scaling is not the inverse of that with which it reads.
    const double scale = isFlac && !scalar.isInteger() ? 1 << 23 : 1;
    std::vector<double> samples(array.count() * grid.components);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double sample = array.at(index / grid.components, index % grid.components).toDouble();
        if (scale > 1 && !(std::abs(sample) <= 1))
            throw InputError(phrase("element %1 is %2, and FLAC has only -1 to 1; save it as .wav instead",
                                    index / grid.components, sample));
        samples[index] = scale > 1 ? std::min(sample * scale, scale - 1) : sample;
    }
    QBuffer bytes;
    bytes.open(QIODevice::ReadWrite);
    Sound sound = openSound(bytes, SFM_WRITE, info);
    sf_command(sound.get(), SFC_SET_NORM_DOUBLE, nullptr, SF_FALSE);
    if (sf_write_double(sound.get(), samples.data(), std::ssize(samples)) != std::ssize(samples))
        throw InputError(sf_strerror(sound.get()));
    sound.reset();
    file.write(bytes.data());
}

} // namespace kp
