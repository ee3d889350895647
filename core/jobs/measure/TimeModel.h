#pragma once

#include <vector>

namespace kp {

/// Predicts a variant's score from those of variants like it, as a Gaussian process. How much each axis matters is
/// learned from the scores too.
class TimeModel {
public:
    /// A variant's place on each axis, from 0 to 1.
    using Point = std::vector<double>;
    struct Prediction {
        double mean = 0;
        double deviation = 1;
    };

    /// The scores should have a mean near 0 and a deviation near 1.
    void fit(std::vector<Point> points, std::vector<double> scores);
    Prediction predict(const Point& point) const;

private:
    double likeness(const Point& a, const Point& b) const;
    /// Gives the logarithm of the scores' likelihood.
    double solve();
    void substituteForwards(std::vector<double>& values) const;

    std::vector<Point> m_points;
    std::vector<double> m_scores;
    std::vector<double> m_weights;             // by axis
    std::vector<std::vector<double>> m_factor; // the rows of the Cholesky factor of the points' likenesses
    std::vector<double> m_solved;              // the scores, divided by that factor
    double m_variance = 1;
};

} // namespace kp
