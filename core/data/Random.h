#pragma once

#include "core/data/Array.h"

namespace kp {

// The values must never change between releases or machines; docs/pads.md gives the method.

struct UniformRandom {
    std::optional<Number> min; ///< default 0
    std::optional<Number> max; ///< excluded; default 1, or 100 for integers
};

struct NormalRandom {
    double mean = 0;
    double stddev = 1;
};

std::uint64_t seedFromName(const QString& name);
void fillRandom(Array& array, const UniformRandom& range, std::uint64_t seed);
void fillRandom(Array& array, const NormalRandom& normal, std::uint64_t seed);

} // namespace kp
