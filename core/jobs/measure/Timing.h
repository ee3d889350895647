#pragma once

#include "core/data/Series.h"

#include <QString>

namespace kp {

/// NaN for no values.
double medianOf(std::vector<double> values);

/// The values between which the true median lies with at least this probability, whatever their distribution is.
/// Infinite where there are too few for that.
Interval medianInterval(std::vector<double> values, double confidence);

/// The same, for one who looks again after each new value and stops when it suits: the true median lies within all of
/// those intervals at once with this probability. They are wider, and at 99% the first needs 10 values.
Interval runningMedianInterval(std::vector<double> values, double confidence);

/// Samples of one time.
struct Timing {
    std::vector<double> samplesNs;

    double medianNs() const { return medianOf(samplesNs); }
    double minNs() const;
    /// The median deviation from the median, scaled to a normal distribution's standard deviation, over the median.
    double noise() const;
    /// Whether the median is known to 1%, with 95% confidence.
    bool isStable() const;
};

/// How one version's time compares with another's.
struct Speedup {
    enum class Verdict { Faster, Slower, Same, Unclear };

    Verdict verdict = Verdict::Unclear;
    double ratio = 1;  ///< the other's time over this one's
    Interval interval; ///< of the ratio, with 99% confidence

    enum class Looks { Once, AfterEachRound };

    /// From that ratio in each of several rounds. Faster and slower need all of the interval to be 2% away from 1, and
    /// the same needs it to lie within 5%.
    static Speedup of(const std::vector<double>& ratios, Looks looks);

    /// "faster", as in the JSON report.
    QString verdictName() const;
    /// "1.31× faster", "within noise", "unclear: about 1.2× slower (1.78× slower to 1.07× faster)".
    QString text() const;
};

} // namespace kp
