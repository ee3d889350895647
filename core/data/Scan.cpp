#include "core/data/Scan.h"

#include <cstring>

namespace kp {
namespace {

template <class T>
[[gnu::always_inline]] inline void loadAs(const std::byte* from, std::size_t stride, std::span<double> to)
{
    const auto load = [&](std::size_t offset) {
        T stored;
        std::memcpy(&stored, from + offset, sizeof stored);
        return static_cast<double>(stored);
    };
    if (stride == sizeof(T)) { // apart, so that the compiler knows the stride
        for (std::size_t index = 0; index < to.size(); ++index)
            to[index] = load(index * sizeof(T));
    } else {
        for (std::size_t index = 0; index < to.size(); ++index)
            to[index] = load(index * stride);
    }
}

KP_WIDE_VECTORS void loadUnpacked(Scalar scalar, const std::byte* from, std::size_t stride, std::span<double> to)
{
    const bool isSigned = scalar.encoding == Scalar::Encoding::Signed;
    if (scalar == scalars::float32)
        loadAs<float>(from, stride, to);
    else if (scalar == scalars::float64)
        loadAs<double>(from, stride, to);
    else if (scalar.bytes == 1)
        isSigned ? loadAs<std::int8_t>(from, stride, to) : loadAs<std::uint8_t>(from, stride, to);
    else if (scalar.bytes == 2)
        isSigned ? loadAs<std::int16_t>(from, stride, to) : loadAs<std::uint16_t>(from, stride, to);
    else if (scalar.bytes == 4)
        isSigned ? loadAs<std::int32_t>(from, stride, to) : loadAs<std::uint32_t>(from, stride, to);
    else
        isSigned ? loadAs<std::int64_t>(from, stride, to) : loadAs<std::uint64_t>(from, stride, to);

    if (scalar.isNormalized()) {
        const double one = scalar.normalizedOne();
        for (double& value : to)
            value /= one;
    }
}

const std::vector<float>& everyHalf()
{
    static const std::vector<float> table = [] {
        std::vector<float> values(1 << 16);
        for (std::size_t bits = 0; bits < values.size(); ++bits)
            values[bits] =
                static_cast<float>(scalars::float16.load(reinterpret_cast<const std::byte*>(&bits)).toDouble());
        return values;
    }();
    return table;
}

} // namespace

void loadDoubles(const Array& array, std::size_t leaf, std::uint64_t first, std::span<double> to, std::uint64_t step)
{
    const Scalar scalar = array.type().leaves[leaf].scalar;
    const std::byte* from = array.element(first) + array.type().leaves[leaf].offset;
    const std::size_t stride = array.type().sizeBytes * step;
    if (scalar.packedBits || scalar.encoding == Scalar::Encoding::Snorm) {
        for (std::size_t index = 0; index < to.size(); ++index)
            to[index] = scalar.load(from + index * stride).toDouble();
    } else if (scalar == scalars::float16) {
        loadUnpacked(scalars::uint16, from, stride, to);
        const std::vector<float>& halves = everyHalf();
        for (double& value : to)
            value = halves[static_cast<std::size_t>(value)];
    } else {
        loadUnpacked(scalar, from, stride, to);
    }
}

} // namespace kp
