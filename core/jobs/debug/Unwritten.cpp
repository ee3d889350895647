#include "core/jobs/debug/Unwritten.h"

#include "core/data/Coverage.h"

namespace kp {

Outcome mapUnwritten(Runner& runner, const Task& task, const QString& name, const JobControl& control)
{
    Outcome outcome = runner.run(task, {.wantsReferenceData = true, .sending = {.names = {name}}}, control);
    if (!outcome.result)
        return outcome;
    const auto result = std::make_shared<RunResult>(*outcome.result);
    MemoryResult* memory = findNamed(result->memories, name);
    if (!memory)
        throw InputError(phrase("the pad has no buffer or image '%1'", name));

    const Array& initial = findNamed(result->memories, memory->origin)->initial;
    if (initial.isNull())
        throw InputError(phrase("above %1, only contents that start as zeros can be mapped; make '%2' smaller",
                                bytesText(hugeBytes), memory->origin));
    const Outcome second = runner.run(
        task, {.mode = FlippedRun{memory->origin}, .runsChecks = false, .wanted = QStringList{name}}, control);
    if (!second.result)
        throw Failure{second.status, phrase("with other initial contents in '%1': %2", memory->origin, second.message),
                      second.place};
    const MemoryResult& other = *findNamed(second.result->memories, name);
    if (other.origin != memory->origin)
        throw InputError(phrase("the script's swaps depend on what '%1' starts with, so its writes cannot be mapped",
                                memory->origin));

    memory->presence = writtenElements(initial, memory->contents, other.contents);
    memory->absence = "never written";
    outcome.result = result;
    return outcome;
}

} // namespace kp
