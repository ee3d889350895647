#pragma once

#include "core/client/Runner.h"
#include "core/jobs/compiled/Listing.h"

namespace kp {

/// What a compiler made of a program.
struct Compiled {
    struct Kernel {
        QString name;
        // Where the compiler tells.
        std::optional<std::uint64_t> largestGroup;
        std::optional<std::uint64_t> localBytes;
        std::optional<std::uint64_t> privateBytes;
        std::optional<std::uint64_t> registers;
        std::optional<std::uint64_t> spillBytes;
        QString remark; ///< what else it tells: "11 scalar registers"
    };

    std::vector<Kernel> kernels;
    QString form; ///< "PTX", or why there is no listing
    Listing listing;
};

/// For the task's device, or with a `target` for a GPU that an offline compiler knows by that name. The places are the
/// real ones. Throws InputError and Failure.
Outcome inspectCompiled(Runner& runner, const Task& task, const QString& target, const JobControl& control,
                        Compiled& compiled);

/// From the log of NVIDIA's assembler.
void readRegisterUse(const QString& log, Compiled::Kernel& kernel);
/// "instructions: 120 → 98", and the same for each figure of a kernel that has changed.
QStringList changesBetween(const Compiled& before, const Compiled& now);

} // namespace kp
