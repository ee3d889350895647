#pragma once

#include "core/client/Runner.h"

namespace kp {

/// Answers an editor's questions about a pad's program, through an analyzer of its own, so that no run can hold it up.
/// Calls block; use it from one thread.
class CodeAssistant {
public:
    struct Answer {
        CodeReply reply;                  ///< with its places in real files
        std::vector<Diagnostic> problems; ///< of the pad, its script or its program
    };

    /// The request's place is in a real file, and its program is filled in here. Where there is no answer, it is empty.
    Answer ask(const Task& task, CodeRequest request, const std::stop_token& stop);
    /// Nothing where the analyzer fails.
    std::optional<LaunchGuess> guess(const GuessRequest& request, const std::stop_token& stop);

private:
    EnginePool m_helpers;
    ProgramAssembler m_assembler{m_helpers};
};

} // namespace kp
