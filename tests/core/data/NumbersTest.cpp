#include "core/data/Comparison.h"
#include "core/data/ImageFormat.h"
#include "core/data/Random.h"
#include "core/data/Statistics.h"
#include "tests/support/Suite.h"

namespace kp::test {

class NumbersTest : public QObject {
    Q_OBJECT

    static Array arrayOf(Scalar scalar, const std::vector<Number>& numbers)
    {
        Array array(ElementType::of(scalar), Extent(numbers.size()));
        for (std::size_t index = 0; index < numbers.size(); ++index)
            array.set(index, 0, numbers[index]);
        return array;
    }

private slots:
    void manyBytesHaveTheStatisticsOfTheirValues()
    {
        Array bytes(ElementType::builtIn("char3"), Extent(700'001));
        for (std::uint64_t index = 0; index < bytes.sizeBytes(); ++index)
            bytes.data()[index] = static_cast<std::byte>(index * index % 251 * (index % 4));
        const std::vector<Statistics> counted = statistics(bytes);
        const std::vector<Statistics> wanted = statistics(converted(bytes, ElementType::builtIn("int3")));
        for (std::size_t leaf = 0; leaf < wanted.size(); ++leaf) {
            const auto exactOf = [](const Statistics& all) {
                return std::tuple(all.finite, all.zeros, all.min, all.max);
            };
            QVERIFY(exactOf(counted[leaf]) == exactOf(wanted[leaf]));
            QCOMPARE_LT(std::abs(counted[leaf].mean - wanted[leaf].mean), 1e-9);
            QCOMPARE_LT(std::abs(counted[leaf].deviation() - wanted[leaf].deviation()), 1e-9);
        }
    }

    void everyHalfSurvivesItsText()
    {
        for (std::uint32_t bits = 0; bits < 0x10000; bits += 3) {
            const Number value = scalars::float16.load(reinterpret_cast<const std::byte*>(&bits));
            std::uint32_t stored = 0;
            scalars::float16.store(reinterpret_cast<std::byte*>(&stored), *Number::parse(scalars::float16.text(value)));
            QVERIFY2(stored == bits || std::isnan(value.toDouble()), qPrintable(toText(bits)));
        }
    }

    void integersRefuseWhatTheyCannotHold()
    {
        QCOMPARE(errorOf([] { arrayOf(scalars::uint8, {256}); }), "256 does not fit in uchar (0 to 255)");
        QCOMPARE(errorOf([] { arrayOf(scalars::int32, {1.5}); }), "1.5 is not a whole number, which int needs");
        KP_CONTAINS(errorOf([] { arrayOf(scalars::uint64, {-1}); }), "does not fit");
        QCOMPARE(arrayOf(scalars::uint64, {Number(Number::Kind::Wrapping, UINT64_MAX)}).elementText(0),
                 "18446744073709551615");
    }

    void packedPixelsShareTheirBytes()
    {
        Array pixel(ImageFormat::parse("rgb UNORM_SHORT_565").pixelType(), Extent(1));
        pixel.set(0, 0, 1);
        pixel.set(0, 2, 1);
        QCOMPARE(scalars::uint16.loadBits(pixel.data()), 0xf81fU);
        QCOMPARE(numbersOf(pixel), Numbers({1, 0, 1}));
    }

    void randomValuesNeverChange()
    {
        // The first outputs of SplitMix64 from the seed 0 are 0xe220a8397b1dcdaf and 0x6e789e6aa1b965f4.
        Array bytes(ElementType::of(scalars::uint8), Extent(2));
        fillRandom(bytes, UniformRandom{0, 256}, 0);
        QCOMPARE(numbersOf(bytes), Numbers({0xe2, 0x6e}));
        QCOMPARE(seedFromName("a"), 0xaf63dc4c8601ec8cU);

        Array normal(ElementType::of(scalars::float64), Extent(100'000));
        fillRandom(normal, NormalRandom{5, 2}, 1);
        QVERIFY(std::abs(statistics(normal)[0].mean - 5) < 0.03 &&
                std::abs(statistics(normal)[0].deviation() - 2) < 0.03);
        Array halves(ElementType::of(scalars::float16), Extent(100'000));
        fillRandom(halves, UniformRandom{}, 1);
        QVERIFY(statistics(halves)[0].max < 1);
    }

    void toleranceCountsStepsAndNeverExcusesNan()
    {
        const auto differing = [](double got, double want, const Tolerance& tolerance) {
            return compare(arrayOf(scalars::float32, {got}), arrayOf(scalars::float32, {want}), tolerance).mismatches;
        };
        QCOMPARE(differing(1 + 4 * 0x1p-23, 1, {}), 0U);
        QCOMPARE(differing(1 + 5 * 0x1p-23, 1, {}), 1U);
        QCOMPARE(differing(-0.0, 0, {0, 0, 0}), 0U);
        QCOMPARE(differing(110, 100, {0, 0.1, 0}), 0U);
        QCOMPARE(differing(NAN, 1, {1e30}), 1U);
        QCOMPARE(differing(1, INFINITY, {1e30, 1}), 1U);
        QCOMPARE(differing(NAN, NAN, {}), 0U);
        QCOMPARE(compare(arrayOf(scalars::int64, {INT64_MAX}), arrayOf(scalars::int64, {INT64_MAX - 1}), {}).worstError,
                 1);
    }

    void statisticsCountNanApart()
    {
        const Statistics all = statistics(arrayOf(scalars::float64, {1e9 + 1, NAN, 1e9 + 3, INFINITY}))[0];
        QCOMPARE(Numbers({all.min, all.max, all.mean, all.deviation()}), Numbers({1e9 + 1, 1e9 + 3, 1e9 + 2, 1}));
        QVERIFY(all.nans == 1 && all.infinities == 1 && all.finite == 2);
    }
};

KP_SUITE(NumbersTest)

} // namespace kp::test

#include "NumbersTest.moc"
