#pragma once

#include "core/client/Runner.h"

namespace kp {

/// One buffer or image, and the file for its frames, as for FrameWriter.
struct FrameTarget {
    QString memory;
    QString path;
    /// Makes what is written of each frame's contents. Without it, they are written as they are.
    std::function<Array(const Array&)> picture;
};

/// Runs `options.frames` frames and writes each. The outcome is that of the last, or of the first that has failed.
Outcome recordFrames(Runner& runner, const Task& task, const RunOptions& options,
                     const std::vector<FrameTarget>& targets, const JobControl& control);

} // namespace kp
