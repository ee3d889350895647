#pragma once

#include "core/pad/Signature.h"
#include "core/pad/TomlOutline.h"

namespace kp {

/// What a launch of one kernel is guessed to need. The same kernel always gives the same guess.
struct LaunchGuess {
    struct Binding {
        QString argument;
        /// {"buffers", "x"}, {"params", "n"} and so on; empty for a value that belongs in the launch's `args`.
        KeyPath path;
        Value value;
    };

    QString kernel;
    Value global;
    Value local;
    Value offset;
    std::vector<Binding> bindings;
};

/// `source` is the program's text with its headers.
LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types, const QString& source);

} // namespace kp
