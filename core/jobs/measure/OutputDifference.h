#pragma once

#include "core/protocol/RunResult.h"

namespace kp {

/// Whether two runs gave the same output. That is every buffer and image that both have and either could write. One
/// with a check is held to the check's tolerance, and any other to the widest of those, or else to 4 ulp.
struct OutputDifference {
    std::uint64_t elements = 0;
    QString memory;                ///< the first that differs
    std::optional<Mismatch> first; ///< nothing if its type or size differs
    double largestError = 0;
    bool hasCommonOutput = true;
    QString uncompared; ///< it stayed on a far machine, since one of the two could not write it

    static OutputDifference of(const RunResult& result, const RunResult& reference);

    bool isSame() const { return elements == 0 && hasCommonOutput; }
    /// "same output", "output changed in 12 elements of 'y'".
    QString text(const char* verb = "changed") const;
};

} // namespace kp
