#pragma once

#include "core/client/SourceMirror.h"
#include "core/protocol/Messages.h"

namespace kp {

struct AssembledProgram {
    SourceMirror mirror;
    ProgramText text;
};

/// Evaluates the pad's defines and options, and mirrors its sources into `folder`. Throws InputError.
AssembledProgram assembleProgram(Scope& scope, const UnsavedFiles& unsaved, const QString& folder);

/// The pad's script, from its own text or its file, if it has one. Throws InputError if that is not valid Lua.
std::optional<EmbeddedText> checkedScript(Scope& scope, const UnsavedFiles& unsaved);

/// Whether the build depends on a buffer, whose type and so its size may be known only after a first build.
bool dependsOnMemory(const Pad& pad);

} // namespace kp
