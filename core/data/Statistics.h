#pragma once

#include "core/data/Array.h"

#include <span>
#include <stop_token>

namespace kp {

/// The range, mean and deviation are those of the finite values; the others are counted apart.
struct Statistics {
    std::uint64_t finite = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
    std::uint64_t zeros = 0;
    double min = 0;
    double max = 0;
    double mean = 0;
    double squaredDeviations = 0;

    /// Of the population, as NumPy's `std`.
    double deviation() const;
    void merge(const Statistics& other);
};

/// One entry per leaf. Incomplete if it was stopped.
std::vector<Statistics> statistics(const Array& array, const std::stop_token& stop = {});
Statistics merged(const std::vector<Statistics>& parts);

} // namespace kp
