#include "core/client/Variation.h"

#include <cstring>

namespace kp {

std::optional<QStringList> varyingMemories(Runner& runner, const Task& task, RunOptions options, const RunResult& first,
                                           const QStringList& memories, const JobControl& control)
{
    options = {.animation = options.animation, .frames = options.frames, .runsChecks = false, .wanted = memories};
    QMap<QString, Array> seen;
    for (const QString& name : memories)
        seen[name] = findNamed(first.memories, name)->contents;
    QStringList varying;
    for (int run = 0; run < 2; ++run) {
        const Outcome outcome = runner.run(task, options, control);
        if (!outcome.result)
            return std::nullopt;
        for (const QString& name : memories) {
            const Array& contents = findNamed(outcome.result->memories, name)->contents;
            const Array before = std::exchange(seen[name], contents);
            if (!before.isNull() && (before.sizeBytes() != contents.sizeBytes() ||
                                     std::memcmp(before.data(), contents.data(), contents.sizeBytes()) != 0))
                varying.append(name);
        }
    }
    varying.removeDuplicates();
    return varying;
}

void explainExactChecks(Runner& runner, const Task& task, const RunOptions& options, const Pad& pad, RunResult& result,
                        const JobControl& control)
{
    constexpr std::int64_t longestRepeatedNs = 5'000'000'000;
    std::vector<CheckResult*> failed;
    QStringList memories;
    for (CheckResult& check : result.checks) {
        const auto spec = std::ranges::find(pad.checks, check.place, &CheckSpec::place);
        if (!check.passed && spec != pad.checks.end() && spec->isExact) {
            failed.push_back(&check);
            memories.append(check.memory);
        }
    }
    // A later frame goes on from the run before it, and so cannot be repeated.
    if (failed.empty() || !options.as<PlainRun>() || options.animation.frame > 0 || !result.findings.empty() ||
        result.launchWallNs > longestRepeatedNs)
        return;
    if (const auto varying = varyingMemories(runner, task, options, result, memories, control)) {
        for (CheckResult* check : failed)
            check->message += varying->contains(check->memory)
                                  ? ". It varies from run to run, as with atomics or a race, which Sanitize would find"
                                  : ". Further runs gave the same";
    }
}

} // namespace kp
