#pragma once

#include "core/client/Outcome.h"
#include "core/client/ProgramAssembler.h"
#include "core/client/Task.h"
#include "core/client/TypeResolver.h"

namespace kp {

/// Takes a pad as far as a program that the driver has built, with the layouts of its types. Calls throw InputError
/// and Failure, and put what they learn on the way into the outcome.
class ProgramBuilder {
public:
    /// A run has guard zones around its buffers, and a bare one has none.
    enum class Purpose { Build, Binary, Run, BareRun };

    struct Built {
        Program program;
        std::optional<EmbeddedText> script;
    };

    explicit ProgramBuilder(EnginePool& helpers) : m_assembler(helpers), m_types(helpers) {}

    Built build(const Task& task, const Pad& pad, const Target& target, Purpose purpose, const Animation& animation,
                const JobControl& control, Outcome& outcome);
    /// Without a build, so no define can depend on the program's types.
    AssembledProgram assemble(const Task& task, const DeviceDescription& device, const JobControl& control);

private:
    void resolveTypes(const Pad& pad, const Program& text, const Target& target, bool forRun, ProgramInfo& program,
                      const JobControl& control, Outcome& outcome);

    ProgramAssembler m_assembler;
    TypeResolver m_types;
};

} // namespace kp
