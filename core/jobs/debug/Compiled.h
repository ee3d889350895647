#pragma once

#include "core/client/Runner.h"

namespace kp {

/// What the driver made of a program.
struct Compiled {
    struct Kernel {
        KernelSignature signature;
        // Where the driver tells.
        std::optional<int> registers;
        std::optional<int> spillBytes;
    };

    std::vector<Kernel> kernels;
    bool tellsLocalMemory = true;
    QString form; ///< "PTX", or why there is no listing
    QString listing;
};

Outcome inspectCompiled(Runner& runner, Task task, const JobControl& control, Compiled& compiled);

/// From the log of NVIDIA's assembler.
void readRegisterUse(const QString& log, Compiled::Kernel& kernel);

} // namespace kp
