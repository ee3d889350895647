#pragma once

#include "core/pad/Value.h"

namespace kp {

class Scope;
struct ParamSpec;

/// The positions of a param's slider: `min`, and `steps` more that are `step` apart.
struct SliderRange {
    QString name;
    double min = 0;
    double step = 1;
    int steps = 0; ///< 0 where there is nothing to choose from
    double value = 0;
    bool isInteger = true;

    /// Throws InputError for an expression that fails, and for fixed bounds or a fixed step that cannot be meant.
    static SliderRange of(const ParamSpec& param, Scope& scope);

    int position() const;
    Number valueAt(int position) const;
};

} // namespace kp
