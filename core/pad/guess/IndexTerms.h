#pragma once

#include "core/pad/guess/GuessPlan.h"

namespace kp {

/// An index as a sum of terms that each go in steps: `y * width + x` has two, with the strides `width` and 1.
struct IndexTerms {
    struct Term {
        Polynomial stride;
        std::optional<Polynomial> count; ///< nothing if it is not known
        Polynomial value;                ///< what goes from 0 up to that
        bool isLimited = false;          ///< by a test in the kernel
        int axis = -1;                   ///< the last axis of the launch that it depends on

        Polynomial span() const { return stride * count.value_or(1); }
    };

    IndexTerms(const GuessPlan& plan, const Polynomial& index, const std::vector<KernelFacts::Limit>& limits = {});
    /// In elements of the memory, without what only chooses within a struct.
    static IndexTerms of(const GuessPlan& plan, int memory, const KernelFacts::Access& access);

    std::vector<Term> terms; ///< the smallest stride first
    Polynomial offset;       ///< the least index
    bool isUnderstood = true;
    Polynomial span = 1; ///< the widest of the terms'

private:
    void take(const GuessPlan& plan, Polynomial& rest, const Polynomial& value, const std::optional<Polynomial>& count,
              bool isLimited);
};

/// Without what is subtracted from a size, or added as a constant: `width` for `width - 2 * radius + 1`.
Polynomial nominal(const Polynomial& size);

/// Calls the function for each access to a buffer, and for each coordinate of one to an image.
void forEachIndex(const GuessPlan& plan,
                  const std::function<void(int memory, const KernelFacts::Access&, const IndexTerms&)>& visit);

} // namespace kp
