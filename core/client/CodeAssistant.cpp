#include "core/client/CodeAssistant.h"

namespace kp {

CodeAssistant::Answer CodeAssistant::ask(const Task& task, CodeRequest request, const std::stop_token& stop)
{
    Answer answer;
    Outcome outcome;
    recordFailure(outcome, [&] {
        const Pad pad = task.pad.read();
        const JobControl control{stop, QDeadlineTimer(std::chrono::seconds(10))};
        const BlobSource data = task.files.dataSource();
        Scope scope(pad, {.device = request.device.expressionTable(), .data = &data});
        const AssembledProgram program = m_assembler.assemble(scope, task.files, request.device, control);
        request.program = program.text;
        if (request.place.isKnown())
            request.place = program.mirror.mirrorPlace(request.place);
        answer.reply = m_helpers.askAnalyzer(request, control).take<CodeReply>();
        if (answer.reply.definition.isKnown())
            answer.reply.definition = program.mirror.realPlace(answer.reply.definition);
        for (auto* places : {&answer.reply.renaming.places, &answer.reply.renaming.unsure}) {
            for (Place& place : *places)
                place = program.mirror.realPlace(place);
        }
        if (request.topic == CodeRequest::Topic::Problems) {
            answer.problems = program.mirror.diagnosticsIn(answer.reply.text);
            checkedScript(scope, task.files);
        }
    });
    if (outcome.status == Status::BadInput)
        answer.problems.push_back({Diagnostic::Severity::Error, outcome.place, outcome.message});
    return answer;
}

std::optional<LaunchGuess> CodeAssistant::guess(const GuessRequest& request, const std::stop_token& stop)
{
    std::optional<LaunchGuess> guess;
    Outcome ignored;
    recordFailure(ignored,
                  [&] { guess = m_helpers.askAnalyzer(request, JobControl{stop}.limitedTo(10)).take<LaunchGuess>(); });
    return guess;
}

} // namespace kp
