#include "core/jobs/measure/Bench.h"
#include "core/jobs/measure/LineChanges.h"
#include "core/jobs/measure/SearchOrder.h"
#include "core/jobs/reports/MeasureReports.h"
#include "tests/support/Suite.h"

#include <random>

namespace kp::test {

class MeasureTest : public QObject {
    Q_OBJECT

    static std::vector<double> oneTo(int last)
    {
        std::vector<double> values(last);
        std::iota(values.rbegin(), values.rend(), 1);
        return values;
    }

private slots:
    void aGuidedSearchFindsANarrowBestAndStillReachesEachVariantOnce()
    {
        int asked = 0;
        SearchOrder order({10, 10, 10, 10}, [&](std::uint64_t index) { return ++asked > 0 && index % 7 != 0; });
        const auto timeOf = [](std::uint64_t index) {
            double time = 1000;
            for (std::uint64_t best = 2836; best > 0; best /= 10, index /= 10)
                time *= 1 + std::abs(static_cast<double>(index % 10) - static_cast<double>(best % 10)) / 5;
            return time > 9000 ? INFINITY : time;
        };
        std::vector<std::uint64_t> tried;
        for (std::vector<std::uint64_t> round{0}; !round.empty();) {
            round = order.next(12, [] { return true; });
            for (const std::uint64_t index : round)
                order.tell(tried.emplace_back(index), timeOf(index));
        }
        QVERIFY(std::ranges::find(tried, 2836U) - tried.begin() < 200);
        QCOMPARE(asked, 10'000);
        QCOMPARE(std::set(tried.begin(), tried.end()).size(), 10'000U - 1429);
    }

    void summariesOfKnownSamples()
    {
        const Timing timing{{100, 104, 96, 102, 98, 5000, 100}};
        QCOMPARE(timing.medianNs(), 100);
        QCOMPARE(timing.minNs(), 96);
        QVERIFY(std::abs(timing.noise() - 2 * 1.4826 / 100) < 1e-5);
        QCOMPARE(medianOf({4, 1, 3, 2}), 2.5);
        QVERIFY(!timing.isStable());
        QVERIFY(Timing{std::vector<double>(20, 100)}.isStable());
        QVERIFY(!Timing{std::vector<double>(3, 100)}.isStable());
    }

    /// The ranks are those of the sign test's tables.
    void intervalsOfTheMedian()
    {
        for (const auto& [count, confidence, rank] :
             {std::tuple{10, 0.95, 2}, {20, 0.95, 6}, {100, 0.95, 40}, {8, 0.99, 1}, {20, 0.99, 4}, {100, 0.99, 37}}) {
            const Interval interval = medianInterval(oneTo(count), confidence);
            QCOMPARE(interval.low, rank);
            QCOMPARE(interval.high, count + 1 - rank);
        }
        QVERIFY(std::isinf(medianInterval(oneTo(7), 0.99).high));
    }

    void verdictsOnKnownRatios()
    {
        const auto text = [](const std::vector<double>& ratios) {
            return Speedup::of(ratios, Speedup::Looks::Once).text();
        };
        QCOMPARE(text(std::vector<double>(8, 1.31)), "1.31× faster");
        QCOMPARE(text(std::vector<double>(8, 0.5)), "2.00× slower");
        QCOMPARE(text(std::vector<double>(8, 1.01)), "within noise");
        QCOMPARE(text(std::vector<double>(7, 1.0 / 9)), "unclear: about 9.00× slower, from too few rounds");
        QCOMPARE(text({0.93, 1.1, 1.2, 1.3, 1.3, 1.4, 1.5, 1.78}),
                 "unclear: about 1.30× faster (1.08× slower to 1.78× faster)");
    }

    /// Of 2,000 races that look after each of 200 rounds, 1% may ever leave the true median out.
    void theRunningIntervalHoldsAtEveryLook()
    {
        std::mt19937 random(std::seed_seq::result_type{3}); // NOLINT(cert-*): the same samples each time
        int runningMisses = 0;
        int fixedMisses = 0;
        for (int race = 0; race < 2000; ++race) {
            std::vector<double> values;
            bool runningHasMissed = false;
            bool fixedHasMissed = false;
            const auto misses = [](const Interval& interval) { return interval.low > 0 || interval.high < 0; };
            while (values.size() < 200) {
                values.push_back(random() % 2 ? 1 : -1);
                runningHasMissed |= misses(runningMedianInterval(values, 0.99));
                fixedHasMissed |= misses(medianInterval(values, 0.99));
            }
            runningMisses += runningHasMissed ? 1 : 0;
            fixedMisses += fixedHasMissed ? 1 : 0;
        }
        QCOMPARE_LE(runningMisses, 20);
        QCOMPARE_GT(fixedMisses, 60);
    }

    /// With a look after each round, as Bench takes it, and noise of 20% with outliers.
    void noiseAloneGivesFewVerdictsAndATrueGainMany()
    {
        std::mt19937 random(std::seed_seq::result_type{7}); // NOLINT(cert-*): the same samples each time
        std::lognormal_distribution noise(0.0, 0.2);
        const auto sample = [&] { return noise(random) * (random() % 20 == 0 ? 5 : 1); };
        const auto decisive = [&](double gain) {
            int count = 0;
            for (int trial = 0; trial < 400; ++trial) {
                std::vector<double> ratios;
                auto verdict = Speedup::Verdict::Unclear;
                while (ratios.size() < 100 && verdict == Speedup::Verdict::Unclear) {
                    ratios.push_back(gain * sample() / sample());
                    verdict = Speedup::of(ratios, Speedup::Looks::AfterEachRound).verdict;
                }
                count += verdict == Speedup::Verdict::Faster || verdict == Speedup::Verdict::Slower;
            }
            return count;
        };
        QCOMPARE_LE(decisive(1), 4);
        QCOMPARE_GE(decisive(1.3), 380);
    }

    void eachSampleStartsFromTheInitialContents()
    {
        BenchReport report;
        const Outcome outcome = bench(runner(),
                                      taskFor("kernel void k(global int *o) { if (o[0]++) o[1L << 42] = 1; }",
                                              oneElementPad + "bytes = 8\nflops = 4\n"),
                                      {.seconds = 0.2}, {}, report);
        KP_STATUS(outcome, Ok);
        QCOMPARE_GE(report.timing.samplesNs.size(), 10U);
        QCOMPARE(report.launches.front().gbPerS(), 8 / report.timing.medianNs());
        QCOMPARE(report.launches.front().gflopPerS(), 4 / report.timing.medianNs());
    }

    void aVariantThatFailsIsARowWithItsReason()
    {
        Task task =
            taskFor("kernel void k(global volatile int *o) { o[0] = V == 1 ? 8 : 7;\n#if V == 2\n nonsense;\n#endif\n"
                    "if (V == 3) o[1L << 42] = 1; while (V == 4) o[0]++; if (V == 5) o[1] = 0; }",
                    "defines = { V = '{v}' }\n[params]\nv = { value = 0, tune = [0, 1, 2, 3, 4, 5, 6] }\n[tune]\nwhere "
                    "= 'v < 6'\n" +
                        oneElementPad);
        task.timeoutSeconds = 5;
        TuneReport report;
        const Outcome outcome = tune(runner(), task, {}, {}, report);
        KP_STATUS(outcome, Ok);
        QMap<QString, QString> statuses;
        for (const Variant& variant : report.variants)
            statuses[variantText(variant.params)] = statusName(variant.status);
        QCOMPARE(statuses.values().join(' '), "ok check_failed build_failed crashed timed_out findings");
        QCOMPARE(variantText(report.best()->params), "v = 0");
        QCOMPARE(report.excluded, 1U);
        QCOMPARE(tuneToCsv(report).count("\n3,crashed,failed,,,,0,\""), 1);
    }

    void aBudgetEndsAVastSearch()
    {
        const QString list = "{ value = 0, tune = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }\n";
        TuneReport report;
        const Outcome outcome =
            tune(runner(),
                 taskFor("kernel void k(global int *o) { o[0] = 1; }",
                         phrase("[params]\na = %1b = %1c = %1d = %1e = %1f = %1", list) + oneElementPad),
                 {.budgetSeconds = 1}, {}, report);
        KP_STATUS(outcome, Ok);
        QCOMPARE(report.spaceSize, 1'000'000U);
        KP_CONTAINS(report.summary(), "not reached");
    }

    void changedLinesAreTheFewest()
    {
        QStringList changes;
        for (const LineChange& change : lineChanges("a\nb\nc\nd\ne\n", "a\r\nc\r\nD\r\ne\r\nf\r\n"))
            changes.append(phrase("%1%2%3", change.isAdded ? "+" : "-", change.line, change.text));
        QCOMPARE(changes.join(' '), "-2b -4d +3D +5f");
    }
};

KP_SUITE(MeasureTest)

} // namespace kp::test

#include "MeasureTest.moc"
