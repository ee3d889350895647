#pragma once

#include "core/client/SourceMirror.h"

namespace kp {

/// Options with -I and -D taken out: drivers crash on paths with spaces, and on either of them without a value.
struct CompilerOptions {
    std::vector<SourceMirror::Define> defines;
    QStringList include;
    QStringList others;

    /// Relative folders start at `folder`. Throws InputError.
    void add(const QString& text, const Place& place, const QString& folder);
};

} // namespace kp
