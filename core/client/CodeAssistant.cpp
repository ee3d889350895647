#include "core/client/CodeAssistant.h"

#include "core/client/ProgramAssembly.h"

namespace kp {

CodeAssistant::Answer CodeAssistant::ask(const Task& task, CodeRequest request, const std::stop_token& stop)
{
    Answer answer;
    Outcome outcome;
    capture(outcome, [&] {
        const Pad pad = task.pad.read();
        Scope scope(pad, {.device = request.device.expressionTable()});
        const AssembledProgram program = assembleProgram(scope, task.unsaved, m_helpers.folder());
        request.program = program.text;
        if (request.place.isKnown())
            request.place = program.mirror.mirrorPlace(request.place);
        answer.reply = m_helpers.analyzer().ask<CodeReply>(request, {stop, QDeadlineTimer(std::chrono::seconds(10))});
        if (answer.reply.definition.isKnown())
            answer.reply.definition = program.mirror.realPlace(answer.reply.definition);
        if (request.topic == CodeRequest::Topic::Problems) {
            answer.problems = program.mirror.diagnosticsIn(answer.reply.text);
            checkedScript(scope, task.unsaved);
        }
    });
    if (outcome.status == Status::BadInput)
        answer.problems.push_back({Diagnostic::Severity::Error, outcome.place, outcome.message});
    return answer;
}

} // namespace kp
