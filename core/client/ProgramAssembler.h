#pragma once

#include "core/client/EnginePool.h"
#include "core/client/SourceMirror.h"

#include <QCache>

namespace kp {

struct AssembledProgram {
    SourceMirror mirror;
    Program text;
};

/// Makes a pad's [program] into a Program.
class ProgramAssembler {
public:
    explicit ProgramAssembler(EnginePool& helpers) : m_helpers(helpers) {}

    /// Evaluates the defines and the options. The analyzer is needed only for an #include of a macro. Throws
    /// InputError and Failure.
    AssembledProgram assemble(Scope& scope, const Snapshot& files, const DeviceDescription& device,
                              const JobControl& control);

private:
    std::vector<Inclusion> inclusionsIn(const Program& program, const DeviceDescription& device,
                                        const JobControl& control);

    EnginePool& m_helpers;
    QCache<QByteArray, std::vector<Inclusion>> m_inclusions; // by the hash of the request
};

/// The pad's script, from its own text or its file, if it has one. Throws InputError if that is not valid Lua.
std::optional<EmbeddedText> checkedScript(Scope& scope, const Snapshot& files);

/// Whether the build depends on a buffer, whose type and so its size may be known only after a first build.
bool dependsOnMemory(const Pad& pad);

} // namespace kp
