#include "core/jobs/measure/SearchOrder.h"
#include "core/jobs/measure/Timing.h"
#include "tests/support/Suite.h"

#include <QProcess>

namespace kp::test {

/// Replays searches on the measured times of all variants of search/product.pad.toml, beside Kernel Tuner's strategies.
class SearchBench : public QObject {
    Q_OBJECT

    static constexpr std::size_t trials = 200;
    static constexpr unsigned searches = 40;

    static double bestFound(const std::vector<std::uint64_t>& sizes, const std::vector<double>& times,
                            std::size_t round, unsigned seed)
    {
        SearchOrder order(
            sizes, [](std::uint64_t) { return true; }, seed);
        double best = INFINITY;
        for (std::size_t tried = 0; tried < trials; tried += round) {
            for (const std::uint64_t index : order.next(std::min(round, trials - tried), [] { return true; })) {
                order.tell(index, times[index]);
                best = std::min(best, times[index]);
            }
        }
        return best;
    }

private slots:
    void twoHundredTrials()
    {
        const QString padFile = projectFile("tests/bench/search/product.pad.toml");
        const QString timesFile = projectFile("tests/bench/search/h100-microseconds.txt");
        const Pad pad = loadPad(padFile).read();
        std::vector<std::uint64_t> sizes;
        for (const ParamSpec& param : pad.params) {
            if (!param.tune.items.empty())
                sizes.push_back(param.tune.items.size());
        }
        std::vector<double> times; // the last list counts fastest
        for (const QByteArray& word : readFile(timesFile, 1 << 20).simplified().split(' '))
            times.push_back(word.toDouble() * 1000);
        const double best = std::ranges::min(times);
        const auto isNear = [](double ratio) { return ratio <= 1.05; };
        qInfo("%zu variants, of which %td are within 5%% of the best", times.size(),
              std::ranges::count_if(times, [&](double time) { return isNear(time / best); }));
        for (const std::size_t round : {12, 16}) { // on 2 cores, and on more
            std::vector<double> ratios(searches);
            for (unsigned seed = 0; seed < searches; ++seed)
                ratios[seed] = bestFound(sizes, times, round, seed) / best;
            qInfo("in rounds of %zu: median %.3f, within 5%% in %td of %u", round, medianOf(ratios),
                  std::ranges::count_if(ratios, isNear), searches);
        }
        QCOMPARE(QProcess::execute(qEnvironmentVariable("KERNELPAD_PYTHON", "/usr/bin/python3"),
                                   {projectFile("tests/bench/peers.py"), "strategies", padFile, timesFile}),
                 0);
    }
};

KP_SUITE(SearchBench)

} // namespace kp::test

#include "SearchBench.moc"
