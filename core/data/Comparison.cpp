#include "core/data/Comparison.h"

#include <cmath>
#include <cstring>

namespace kp {
namespace {

/// Neighbouring values of the type have neighbouring ranks.
WideInteger rank(Scalar scalar, const std::byte* value)
{
    if (scalar.isInteger())
        return *scalar.load(value).toInteger();
    if (scalar.isNormalized())
        return std::llrint(scalar.load(value).toDouble() * scalar.normalizedOne());
    const std::uint64_t sign = std::uint64_t{1} << (scalar.bits() - 1);
    const std::uint64_t bits = scalar.loadBits(value);
    return bits & sign ? -WideInteger{bits & ~sign} : WideInteger{bits};
}

struct Difference {
    bool passes = true;
    double error = 0;
};

Difference difference(Scalar scalar, const std::byte* gotBytes, const std::byte* expectedBytes,
                      const Tolerance& tolerance)
{
    const double got = scalar.load(gotBytes).toDouble();
    const double want = scalar.load(expectedBytes).toDouble();
    if (!std::isfinite(got) || !std::isfinite(want))
        return got == want || (std::isnan(got) && std::isnan(want)) ? Difference{} : Difference{false, INFINITY};

    WideInteger steps = rank(scalar, gotBytes) - rank(scalar, expectedBytes);
    steps = steps < 0 ? -steps : steps;
    const double error = scalar.isInteger() ? static_cast<double>(steps) : std::abs(got - want);
    const std::uint64_t ulp = tolerance.ulp.value_or(scalar.encoding == Scalar::Encoding::Float ? 4 : 0);
    return {error <= tolerance.atol + tolerance.rtol * std::abs(want) || steps <= ulp, error};
}

} // namespace

bool agree(Scalar scalar, const std::byte* got, const std::byte* expected, const Tolerance& tolerance)
{
    return difference(scalar, got, expected, tolerance).passes;
}

Comparison compare(const Array& got, const Array& expected, const Tolerance& tolerance)
{
    const ElementType& type = got.type();
    Comparison result;
    const auto compareElement = [&](std::uint64_t index) {
        bool counted = false;
        for (std::uint32_t leaf = 0; leaf < type.leaves.size(); ++leaf) {
            const Leaf& place = type.leaves[leaf];
            const auto [passes, error] = difference(place.scalar, got.element(index) + place.offset,
                                                    expected.element(index) + place.offset, tolerance);
            const bool isFirst = !passes && !result.first;
            if (isFirst || (error > result.worstError && (!passes || !result.first))) {
                result.worst = Mismatch{index, leaf, got.at(index, leaf), expected.at(index, leaf)};
                result.worstError = error;
            }
            if (isFirst)
                result.first = result.worst;
            if (!passes && !std::exchange(counted, true))
                ++result.mismatches;
        }
    };

    // Equal bytes always pass, and most blocks of a correct result have them.
    constexpr std::uint64_t blockSize = 256;
    for (std::uint64_t start = 0; start < got.count(); start += blockSize) {
        const std::uint64_t end = std::min(start + blockSize, got.count());
        if (std::memcmp(got.element(start), expected.element(start), (end - start) * type.sizeBytes) == 0)
            continue;
        for (std::uint64_t index = start; index < end; ++index)
            compareElement(index);
    }
    return result;
}

} // namespace kp
