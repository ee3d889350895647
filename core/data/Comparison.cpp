#include "core/data/Comparison.h"

#include "core/data/Scan.h"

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

using Word [[gnu::may_alias, gnu::aligned(1)]] = std::int32_t;

struct FloatBlock {
    std::uint32_t failures = 0;
    std::uint32_t oddities = 0; ///< NaN and infinities
    double largest = 0;
    double largestFailure = 0;
};

/// `difference` for many floats at once, as far as they are finite.
KP_WIDE_VECTORS FloatBlock screenFloats(const std::byte* got, const std::byte* expected, std::size_t count,
                                        const Tolerance& tolerance, std::uint8_t* fails)
{
    const double atol = tolerance.atol;
    const double rtol = tolerance.rtol;
    const auto ulp = static_cast<double>(tolerance.ulp.value_or(4));
    std::uint32_t failures = 0;
    std::uint32_t oddities = 0;
    double largest = 0;
    double largestFailure = 0;
#pragma omp simd reduction(+ : failures, oddities) reduction(max : largest, largestFailure)
    for (std::size_t index = 0; index < count; ++index) {
        const std::int32_t a = *reinterpret_cast<const Word*>(got + 4 * index);
        const std::int32_t b = *reinterpret_cast<const Word*>(expected + 4 * index);
        const double want = std::bit_cast<float>(b);
        const double error = std::abs(std::bit_cast<float>(a) - want);
        const double steps =
            std::abs(static_cast<double>(a < 0 ? -(a & INT32_MAX) : a) - (b < 0 ? -(b & INT32_MAX) : b));
        const bool isOut = static_cast<int>(error > atol + rtol * std::abs(want)) & static_cast<int>(steps > ulp);
        const double failure = isOut ? error : 0;
        fails[index] = isOut;
        failures += isOut;
        oddities += error - error != 0; // NOLINT(misc-redundant-expression)
        largest = error > largest ? error : largest;
        largestFailure = failure > largestFailure ? failure : largestFailure;
    }
    return {failures, oddities, largest, largestFailure};
}

/// Whether all surely pass, with no error above `worst`. It stays in floats, which takes half the time.
KP_WIDE_VECTORS bool areWellWithin(const std::byte* got, const std::byte* expected, std::size_t count,
                                   const Tolerance& tolerance, double worst)
{
    const auto atol = static_cast<float>(std::min(tolerance.atol, 1e30) * 0.999);
    const auto rtol = static_cast<float>(std::min(tolerance.rtol, 1e30) * 0.999);
    const auto ulp = static_cast<std::int32_t>(std::min<std::uint64_t>(tolerance.ulp.value_or(4), INT32_MAX));
    const auto most = static_cast<float>(std::min(worst, 1e30));
    int areWithin = 1;
    for (std::size_t index = 0; index < count; ++index) {
        const std::int32_t a = *reinterpret_cast<const Word*>(got + 4 * index);
        const std::int32_t b = *reinterpret_cast<const Word*>(expected + 4 * index);
        const float error = std::abs(std::bit_cast<float>(a) - std::bit_cast<float>(b));
        const int isNear =
            static_cast<int>((a ^ b) >= 0) & static_cast<int>(std::abs((a & INT32_MAX) - (b & INT32_MAX)) <= ulp);
        areWithin &= static_cast<int>(error <= most) &
                     (isNear | static_cast<int>(error < atol + rtol * std::abs(std::bit_cast<float>(b))));
    }
    return areWithin;
}

class Comparer {
public:
    Comparer(const Array& got, const Array& expected, const Tolerance& tolerance)
        : m_got(got), m_expected(expected), m_tolerance(tolerance), m_leaves(got.type().leaves.size()),
          m_areFloats(got.type().isDense() && got.type().commonScalar() == scalars::float32)
    {
    }

    Comparison over(std::uint64_t start, std::uint64_t end)
    {
        forBlocks(start, end, {}, [this](std::uint64_t first, std::size_t count) {
            // Equal bytes always pass, and most blocks of a correct result have them.
            if (std::memcmp(m_got.element(first), m_expected.element(first), count * m_got.type().sizeBytes) == 0 ||
                (m_areFloats && settleFloats(first, count)))
                return;
            for (std::uint64_t index = first; index < first + count; ++index)
                compareElement(index);
        });
        return m_result;
    }

private:
    /// False if the block has the first or a new worst error, or is not finite, and so needs a closer look.
    bool settleFloats(std::uint64_t first, std::size_t count)
    {
        if (areWellWithin(m_got.element(first), m_expected.element(first), count * m_leaves, m_tolerance,
                          m_result.first ? INFINITY : m_result.worstError))
            return true;
        m_fails.resize(count * m_leaves);
        const FloatBlock block =
            screenFloats(m_got.element(first), m_expected.element(first), m_fails.size(), m_tolerance, m_fails.data());
        if (block.oddities > 0 || (block.failures > 0 && !m_result.first) ||
            (m_result.first ? block.largestFailure : block.largest) > m_result.worstError)
            return false;
        for (auto element = m_fails.begin(); block.failures > 0 && element != m_fails.end(); element += m_leaves)
            m_result.mismatches += *std::max_element(element, element + m_leaves);
        return true;
    }

    void compareElement(std::uint64_t index)
    {
        bool counted = false;
        for (std::uint32_t leaf = 0; leaf < m_leaves; ++leaf) {
            const Leaf& place = m_got.type().leaves[leaf];
            const auto [passes, error] = difference(place.scalar, m_got.element(index) + place.offset,
                                                    m_expected.element(index) + place.offset, m_tolerance);
            const bool isFirst = !passes && !m_result.first;
            if (isFirst || (error > m_result.worstError && (!passes || !m_result.first))) {
                m_result.worst = Mismatch{index, leaf, m_got.at(index, leaf), m_expected.at(index, leaf)};
                m_result.worstError = error;
            }
            if (isFirst)
                m_result.first = m_result.worst;
            if (!passes && !std::exchange(counted, true))
                ++m_result.mismatches;
        }
    }

    const Array& m_got;
    const Array& m_expected;
    Tolerance m_tolerance;
    std::uint32_t m_leaves;
    bool m_areFloats;
    std::vector<std::uint8_t> m_fails;
    Comparison m_result;
};

struct DistanceSums {
    std::uint64_t elements = 0;
    double largest = 0;
    double squares = 0;
    double peak = 0;
};

DistanceSums distanceSums(const Array& array, const Array& reference, const Tolerance& tolerance, std::uint64_t start,
                          std::uint64_t end, const std::stop_token& stop)
{
    DistanceSums sums;
    std::array<double, scanBlock> got{};
    std::array<double, scanBlock> want{};
    forBlocks(start, end, stop, [&](std::uint64_t first, std::size_t count) {
        std::array<bool, scanBlock> isOut{};
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf) {
            loadDoubles(array, leaf, first, {got.data(), count});
            loadDoubles(reference, leaf, first, {want.data(), count});
            for (std::size_t index = 0; index < count; ++index) {
                const double error = std::abs(got[index] - want[index]);
                if (std::isfinite(error)) {
                    sums.largest = std::max(sums.largest, error);
                    sums.peak = std::max(sums.peak, std::abs(want[index]));
                    sums.squares += error * error;
                }
                if (!isOut[index] && (error != 0 || std::abs(want[index]) >= 0x1p53))
                    isOut[index] = differs(array, reference, first + index, leaf, tolerance);
            }
        }
        sums.elements += std::ranges::count(isOut, true);
    });
    return sums;
}

} // namespace

bool differs(const Array& got, const Array& expected, std::uint64_t index, std::size_t leaf, const Tolerance& tolerance)
{
    const Leaf& own = got.type().leaves[leaf];
    const Leaf& other = expected.type().leaves[leaf];
    if (own.scalar == other.scalar)
        return !difference(own.scalar, got.element(index) + own.offset, expected.element(index) + other.offset,
                           tolerance)
                    .passes;
    const double value = got.at(index, leaf).toDouble();
    const double want = expected.at(index, leaf).toDouble();
    // A float stands for the nearest number that it can, as when an 8-bit picture is copied into floats.
    return static_cast<float>(value) != static_cast<float>(want) && !(std::isnan(value) && std::isnan(want));
}

Comparison compare(const Array& got, const Array& expected, const Tolerance& tolerance)
{
    const auto ofPart = [&](std::uint64_t start, std::uint64_t end) {
        return Comparer(got, expected, tolerance).over(start, end);
    };
    Comparison whole;
    for (const Comparison& part : inParallel(got.count(), scanGrain, ofPart)) {
        whole.mismatches += part.mismatches;
        if (std::pair(part.first.has_value(), part.worstError) > std::pair(whole.first.has_value(), whole.worstError)) {
            whole.worst = part.worst;
            whole.worstError = part.worstError;
        }
        whole.first = whole.first ? whole.first : part.first;
    }
    return whole;
}

Distance distance(const Array& array, const Array& reference, const Tolerance& tolerance, const std::stop_token& stop)
{
    const auto ofPart = [&](std::uint64_t start, std::uint64_t end) {
        return distanceSums(array, reference, tolerance, start, end, stop);
    };
    DistanceSums all;
    for (const DistanceSums& part : inParallel(array.count(), scanGrain, ofPart))
        all = {all.elements + part.elements, std::max(all.largest, part.largest), all.squares + part.squares,
               std::max(all.peak, part.peak)};
    const Scalar scalar = array.type().leaves.front().scalar;
    const double peak = !scalar.isInteger() ? 1
                        : scalar.bytes <= 2 ? std::exp2(scalar.bits()) - 1
                                            : std::max(all.peak, 1.0);
    const auto numbers = static_cast<double>(array.count() * array.type().leaves.size());
    return {all.elements, all.largest, 10 * std::log10(peak * peak * numbers / all.squares)};
}

} // namespace kp
