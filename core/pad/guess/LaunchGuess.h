#pragma once

#include "core/pad/TomlOutline.h"
#include "core/pad/Value.h"

#include <QMap>

namespace kp {

/// Why a value of a pad was guessed. It stands in a comment after the value, until that is changed.
struct GuessNote {
    QString reason;
    bool isDoubtful = false;
};

/// Decisions that are taken out of the guess's hands, by names that it has made up itself.
using GuessChoices = QMap<QString, double>;

/// What a launch of one kernel is guessed to need. The same kernel and choices always give the same guess.
struct LaunchGuess {
    struct Binding {
        QString argument;
        /// {"buffers", "x"}, {"params", "n"} and so on; empty for a value that belongs in the launch's `args`.
        KeyPath path;
        Value value;
        QMap<QString, GuessNote> notes; ///< by the value's key; "" for the value itself
        // What the kernel does with a buffer or an image.
        bool isRead = false;
        bool isWritten = false;
    };

    /// Another reading of the kernel, to try if a checked run finds fault with this one.
    struct Alternative {
        GuessChoices choices;
        QStringList memories; ///< those whose indices it changes; "*" for all
        bool changesFlow = false;
        bool changesArithmetic = false;
    };

    QString kernel;
    Value global;
    Value local;
    Value offset;
    QMap<QString, GuessNote> notes; ///< for those three, by their keys
    std::vector<Binding> bindings;
    std::vector<Alternative> alternatives; ///< the most likely first
};

} // namespace kp
