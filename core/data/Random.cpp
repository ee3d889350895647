#include "core/data/Random.h"

#include "core/data/InputError.h"
#include "core/data/Scan.h"

#include <cmath>
#include <cstring>
#include <numbers>

namespace kp {
namespace {

class SplitMix64 {
public:
    /// As it is after that many outputs.
    explicit SplitMix64(std::uint64_t seed, std::uint64_t skipped = 0) : m_state(seed + skipped * increment) {}

    std::uint64_t next()
    {
        std::uint64_t mixed = m_state += increment;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }
    double nextFraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    std::uint64_t m_state;
};

/// From exactly rounded operations alone: the last bit of std::log differs between C libraries.
double portableLog(double value)
{
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int odd = 35; odd >= 1; odd -= 2)
        series = series * ratio * ratio + 1.0 / odd;
    return 2 * ratio * series + exponent * std::numbers::ln2;
}

/// Marsaglia's polar method, using the first of each pair.
double standardNormal(SplitMix64& generator)
{
    while (true) {
        const double x = 2 * generator.nextFraction() - 1;
        const double y = 2 * generator.nextFraction() - 1;
        const double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * std::sqrt(-2 * portableLog(square) / square);
    }
}

Number fromWide(WideInteger value)
{
    if (value < INT64_MIN || value > UINT64_MAX)
        return static_cast<double>(value);
    return value < 0 ? Number(static_cast<std::int64_t>(value)) : Number(static_cast<std::uint64_t>(value));
}

/// Draws for one leaf of the element type.
class UniformSource {
public:
    UniformSource(const UniformRandom& range, Scalar scalar) : m_scalar(scalar)
    {
        const Number min = range.min.value_or(0);
        const Number max = range.max.value_or(scalar.isInteger() ? 100 : 1);
        m_min = min.toDouble();
        m_max = max.toDouble();
        const auto bound = [&](const Number& number) {
            if (scalar == scalars::uint64 && number.kind() == Number::Kind::Wrapping)
                return WideInteger{number.bits()};
            if (!number.toInteger())
                throw InputError(phrase("the bound %1 is not a whole number, which %2 needs", number, scalar.name()));
            return *number.toInteger();
        };
        if (scalar.isInteger()) {
            m_lowest = bound(min);
            m_span = bound(max) - m_lowest;
        }
        if (scalar.isInteger() ? m_span <= 0 : !(m_min < m_max && std::isfinite(m_max - m_min)))
            throw InputError(phrase("min (%1) must be less than max (%2), which is excluded", min, max));

        std::array<std::byte, 8> scratch{};
        scalar.store(scratch.data(), scalar.isInteger() ? fromWide(m_lowest) : min);
        scalar.store(scratch.data(), scalar.isInteger() ? fromWide(m_lowest + m_span - 1) : max);
    }

    void draw(SplitMix64& generator, std::byte* to) const
    {
        if (m_scalar.isInteger()) {
            __extension__ using Unsigned = unsigned __int128;
            m_scalar.store(to, fromWide(m_lowest + static_cast<WideInteger>(
                                                       generator.next() * static_cast<Unsigned>(m_span) >> 64)));
            return;
        }
        const double value = m_min + generator.nextFraction() * (m_max - m_min);
        if (const auto single = static_cast<float>(value); m_scalar == scalars::float32 && single < m_max)
            return void(std::memcpy(to, &single, sizeof single));
        m_scalar.store(to, value);
        if (m_scalar.load(to).toDouble() >= m_max) // rounded up to the excluded bound
            m_scalar.store(to, m_min);
    }

private:
    Scalar m_scalar;
    double m_min = 0;
    double m_max = 0;
    WideInteger m_lowest = 0;
    WideInteger m_span = 0;
};

} // namespace

std::uint64_t seedFromName(const QString& name)
{
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const char byte : name.toUtf8())
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

void fillRandom(Array& array, const UniformRandom& range, std::uint64_t seed)
{
    const std::vector<Leaf>& leaves = array.type().leaves;
    std::vector<UniformSource> sources;
    sources.reserve(leaves.size());
    for (const Leaf& leaf : leaves)
        sources.emplace_back(range, leaf.scalar);
    inParallel(array.count(), scanGrain, [&](std::uint64_t first, std::uint64_t end) {
        SplitMix64 generator(seed, first * leaves.size());
        for (std::uint64_t index = first; index < end; ++index) {
            for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
                sources[leaf].draw(generator, array.element(index) + leaves[leaf].offset);
        }
        return true;
    });
}

void fillRandom(Array& array, const NormalRandom& normal, std::uint64_t seed)
{
    if (!(normal.stddev >= 0))
        throw InputError(phrase("stddev must not be negative, but is %1", normal.stddev));
    const std::vector<Leaf>& leaves = array.type().leaves;
    SplitMix64 generator(seed);
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            const double value = normal.mean + normal.stddev * standardNormal(generator);
            array.set(index, leaf, leaves[leaf].scalar.isInteger() ? std::round(value) : value);
        }
    }
}

} // namespace kp
