#include "core/jobs/measure/Timing.h"

#include "core/data/Phrase.h"

#include <cmath>

namespace kp {

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return values.empty() ? NAN : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Interval medianInterval(std::vector<double> values, double confidence)
{
    // The number of values below the true median is binomial. Logarithms, as 2^-n is 0 for a thousand of them.
    const auto count = static_cast<double>(values.size());
    double logChance = -count * std::log(2);
    std::size_t rank = 0;
    for (double tail = std::exp(logChance); tail <= (1 - confidence) / 2; tail += std::exp(logChance)) {
        logChance += std::log((count - static_cast<double>(rank)) / static_cast<double>(rank + 1));
        ++rank;
    }
    std::ranges::sort(values);
    return rank == 0 ? Interval{-INFINITY, INFINITY} : Interval{values[rank - 1], values[values.size() - rank]};
}

double Timing::minNs() const
{
    return samplesNs.empty() ? NAN : std::ranges::min(samplesNs);
}

double Timing::noise() const
{
    const double median = medianNs();
    std::vector<double> deviations = samplesNs;
    for (double& deviation : deviations)
        deviation = std::abs(deviation - median);
    return median > 0 ? 1.4826 * medianOf(deviations) / median : 0;
}

bool Timing::isStable() const
{
    const Interval interval = medianInterval(samplesNs, 0.95);
    return interval.high - interval.low <= 0.02 * medianNs();
}

Speedup Speedup::of(const std::vector<double>& ratios)
{
    const Interval interval = medianInterval(ratios, 0.99);
    const Verdict verdict = interval.low > 1.02                                 ? Verdict::Faster
                            : interval.high < 1 / 1.02                          ? Verdict::Slower
                            : interval.low >= 1 / 1.05 && interval.high <= 1.05 ? Verdict::Same
                                                                                : Verdict::Unclear;
    return {verdict, ratios.empty() ? 1 : medianOf(ratios), interval};
}

QString Speedup::verdictName() const
{
    return std::array{"faster", "slower", "same", "unclear"}[static_cast<int>(verdict)];
}

QString Speedup::text() const
{
    if (verdict == Verdict::Unclear && std::isfinite(interval.high))
        return phrase("within noise (%1× to %2×)", QString::number(interval.low, 'f', 2),
                      QString::number(interval.high, 'f', 2));
    if (verdict == Verdict::Same || verdict == Verdict::Unclear)
        return "within noise";
    const double factor = std::max(ratio, 1 / ratio);
    return phrase("%1× %2", QString::number(factor, 'f', factor < 10 ? 2 : 1), verdictName());
}

} // namespace kp
