#include "core/data/ImageFormat.h"

#include "core/data/InputError.h"

#include <algorithm>
#include <array>

namespace kp {
namespace {

struct ChannelOrder {
    const char* name;
    const char* channels; ///< x is padding
};

constexpr std::array channelOrders{
    ChannelOrder{"R", "r"},         ChannelOrder{"A", "a"},         ChannelOrder{"RG", "rg"},
    ChannelOrder{"RA", "ra"},       ChannelOrder{"RGB", "rgb"},     ChannelOrder{"RGBA", "rgba"},
    ChannelOrder{"BGRA", "bgra"},   ChannelOrder{"ARGB", "argb"},   ChannelOrder{"ABGR", "abgr"},
    ChannelOrder{"INTENSITY", "r"}, ChannelOrder{"LUMINANCE", "r"}, ChannelOrder{"DEPTH", "r"},
    ChannelOrder{"Rx", "rx"},       ChannelOrder{"RGx", "rgx"},     ChannelOrder{"RGBx", "rgbx"},
    ChannelOrder{"sRGB", "rgb"},    ChannelOrder{"sRGBx", "rgbx"},  ChannelOrder{"sRGBA", "rgba"},
    ChannelOrder{"sBGRA", "bgra"},
};

struct ChannelType {
    const char* name;
    Scalar scalar;
    std::array<std::uint8_t, 4> packedBits{}; ///< of r, g, b and a, from the top
};

constexpr Scalar unorm32{Scalar::Encoding::Unorm, 4};
constexpr std::array channelTypes{
    ChannelType{"unorm_int8", scalars::unorm8},
    ChannelType{"unorm_int16", scalars::unorm16},
    ChannelType{"snorm_int8", {Scalar::Encoding::Snorm, 1}},
    ChannelType{"snorm_int16", {Scalar::Encoding::Snorm, 2}},
    ChannelType{"unsigned_int8", scalars::uint8},
    ChannelType{"unsigned_int16", scalars::uint16},
    ChannelType{"unsigned_int32", scalars::uint32},
    ChannelType{"signed_int8", scalars::int8},
    ChannelType{"signed_int16", scalars::int16},
    ChannelType{"signed_int32", scalars::int32},
    ChannelType{"half_float", scalars::float16},
    ChannelType{"float", scalars::float32},
    ChannelType{"unorm_short_565", scalars::unorm16, {5, 6, 5}},
    ChannelType{"unorm_short_555", scalars::unorm16, {5, 5, 5}},
    ChannelType{"unorm_int_101010", unorm32, {10, 10, 10}},
    ChannelType{"unorm_int_101010_2", unorm32, {10, 10, 10, 2}},
};

template <class Table>
QStringList namesIn(const Table& table)
{
    QStringList names;
    for (const auto& entry : table)
        names.append(entry.name);
    return names;
}

template <class Table>
const auto& entryNamed(const Table& table, QString name, const char* what)
{
    if (name.startsWith("CL_", Qt::CaseInsensitive))
        name.remove(0, 3);
    for (const auto& entry : table) {
        if (name.compare(entry.name, Qt::CaseInsensitive) == 0)
            return entry;
    }
    throw InputError(phrase("'%1' is not a channel %2%3", name, what, suggestion(name, namesIn(table))));
}

} // namespace

ImageFormat ImageFormat::parse(const QString& text)
{
    const QStringList words = text.simplified().split(' ');
    if (words.size() != 2)
        throw InputError(phrase("the format '%1' must be a channel order and a type, such as \"RGBA float\"", text));
    return {entryNamed(channelOrders, words[0], "order").name, entryNamed(channelTypes, words[1], "type").name};
}

QStringList ImageFormat::orders()
{
    return namesIn(channelOrders);
}

QStringList ImageFormat::types()
{
    return namesIn(channelTypes);
}

ImageFormat ImageFormat::rgbaOf(Scalar scalar)
{
    const auto found = std::ranges::find(channelTypes, scalar, &ChannelType::scalar);
    return {"RGBA", found != channelTypes.end() ? found->name : "float"};
}

TypePtr ImageFormat::pixelType() const
{
    const QString channels = entryNamed(channelOrders, order, "order").channels;
    const ChannelType& channel = entryNamed(channelTypes, type, "type");
    const bool isPacked = channel.packedBits[0] != 0;
    const QString packedChannels = channel.packedBits[3] ? "rgba" : "rgb";
    if (isPacked && QString(channels).remove('x') != packedChannels)
        throw InputError(phrase("%1 needs the channel order %2", type, packedChannels.toUpper()));

    std::vector<Member> members;
    int shift = channel.packedBits[0] + channel.packedBits[1] + channel.packedBits[2] + channel.packedBits[3];
    for (qsizetype index = 0; index < channels.size() && channels[index] != 'x'; ++index) {
        Scalar scalar = channel.scalar;
        scalar.packedBits = channel.packedBits[index];
        shift -= scalar.packedBits;
        scalar.shift = static_cast<std::uint8_t>(shift);
        members.push_back(
            {channels[index], isPacked ? 0U : static_cast<std::size_t>(index * scalar.bytes), ElementType::of(scalar)});
    }
    const std::size_t sizeBytes = channel.scalar.bytes * (isPacked ? 1 : channels.size());
    if (members.size() > 1)
        return ElementType::compound(text(), ElementType::Shape::Vector, sizeBytes, members);
    return std::make_shared<const ElementType>(
        ElementType{.name = text(), .sizeBytes = sizeBytes, .leaves = {{0, channel.scalar}}});
}

} // namespace kp
