#include "core/jobs/measure/Timing.h"

#include "core/data/Phrase.h"

#include <cmath>
#include <numbers>

namespace kp {
namespace {

/// From the value with that rank, counted from 1, to the one as far from the top.
Interval betweenRanks(std::vector<double> values, std::size_t rank)
{
    std::ranges::sort(values);
    return rank == 0 ? Interval{-INFINITY, INFINITY} : Interval{values[rank - 1], values[values.size() - rank]};
}

Speedup::Verdict verdictOn(const Interval& interval)
{
    if (interval.low > 1.02)
        return Speedup::Verdict::Faster;
    if (interval.high < 1 / 1.02)
        return Speedup::Verdict::Slower;
    return interval.low >= 1 / 1.05 && interval.high <= 1.05 ? Speedup::Verdict::Same : Speedup::Verdict::Unclear;
}

QString ratioText(double ratio)
{
    const double factor = std::max(ratio, 1 / ratio);
    return phrase("%1× %2", QString::number(factor, 'f', factor < 10 ? 2 : 1), ratio < 1 ? "slower" : "faster");
}

} // namespace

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
    return betweenRanks(std::move(values), rank);
}

Interval runningMedianInterval(std::vector<double> values, double confidence)
{
    // Each value lies below the true median as a fair coin falls. A bet that the coin is unfair, spread over all biases
    // by the beta distribution (1/2, 1/2), ever multiplies its stake by 1/p with a chance of at most p (Ville's
    // inequality). A candidate is ruled out while the bet against it stands that high.
    const auto count = static_cast<double>(values.size());
    const auto logWinnings = [&](double below) {
        return std::lgamma(below + 0.5) + std::lgamma(count - below + 0.5) - std::lgamma(count + 1) -
               std::log(std::numbers::pi) + count * std::numbers::ln2;
    };
    std::size_t rank = 0;
    while (2 * rank < values.size() && logWinnings(static_cast<double>(rank)) >= -std::log(1 - confidence))
        ++rank;
    return betweenRanks(std::move(values), rank);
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

Speedup Speedup::of(const std::vector<double>& ratios, Looks looks)
{
    constexpr double confidence = 0.99;
    const Interval interval =
        looks == Looks::Once ? medianInterval(ratios, confidence) : runningMedianInterval(ratios, confidence);
    return {verdictOn(interval), ratios.empty() ? NAN : medianOf(ratios), interval};
}

QString Speedup::verdictName() const
{
    return std::array{"faster", "slower", "same", "unclear"}[static_cast<int>(verdict)];
}

QString Speedup::text() const
{
    if (verdict == Verdict::Same)
        return "within noise";
    if (verdict != Verdict::Unclear)
        return ratioText(ratio);
    if (std::isnan(ratio))
        return "unclear, as the timing was interrupted";
    if (!std::isfinite(interval.high))
        return phrase("unclear: about %1, from too few rounds", ratioText(ratio));
    return phrase("unclear: about %1 (%2 to %3)", ratioText(ratio), ratioText(interval.low), ratioText(interval.high));
}

} // namespace kp
