#include "core/protocol/PartialResult.h"

namespace kp {
namespace {

/// Less than a round trip costs on most links.
constexpr std::uint64_t smallBytes = 64 << 10;
constexpr std::uint64_t previewElements = 16;

void leaveBehind(MemoryResult& memory, RunResult& result)
{
    memory.delivery = MemoryResult::Delivery::LeftBehind;
    memory.contents = memory.initial = {};
    for (CheckResult& check : result.checks) {
        if (check.memory == memory.name)
            check.expected = {};
    }
}

} // namespace

RunResult partToSend(const RunResult& whole, const RunOptions& options)
{
    const Sending& sending = options.sending;
    QStringList names = options.wanted.value_or(sending.names);
    const auto exists = [&](const QString& name) { return findNamed(whole.memories, name) != nullptr; };
    if (sending.keepsTheRest && whole.mainOutput() && std::ranges::none_of(names, exists))
        names.append(whole.mainOutput()->name);

    RunResult part = whole;
    for (MemoryResult& memory : part.memories) {
        const bool isAskedFor =
            names.contains(memory.name) || (sending.allWritten && memory.isWritten) || !memory.presence.isNull();
        if (isAskedFor || memory.contents.sizeBytes() <= smallBytes)
            continue;
        if (sending.wantsPreviews) {
            memory.statistics = merged(statistics(memory.contents));
            memory.firstElements =
                memory.contents.view(memory.type, Extent(std::min(memory.contents.count(), previewElements)));
        }
        leaveBehind(memory, part);
    }
    return part;
}

RunResult partNamed(const RunResult& whole, const QStringList& names)
{
    RunResult part{.memories = whole.memories, .checks = whole.checks};
    for (MemoryResult& memory : part.memories) {
        if (!names.contains(memory.name))
            leaveBehind(memory, part);
    }
    return part;
}

QStringList leftBehindAmong(const RunResult& result, const QStringList& names)
{
    QStringList missing;
    for (const MemoryResult& memory : result.memories) {
        if (memory.isLeftBehind() && names.contains(memory.name))
            missing.append(memory.name);
    }
    return missing;
}

void addFetched(RunResult& result, const RunResult& fetched, const QStringList& names)
{
    if (fetched.checks.size() != result.checks.size())
        throw damagedMessage();
    for (const QString& name : names) {
        MemoryResult& memory = *findNamed(result.memories, name);
        const MemoryResult* theirs = findNamed(fetched.memories, name);
        if (!theirs || theirs->contents.isNull())
            throw damagedMessage();
        memory.delivery = MemoryResult::Delivery::Sent;
        memory.contents = theirs->contents;
        if (!theirs->initial.isNull())
            memory.initial = theirs->initial;
    }
    for (std::size_t index = 0; index < result.checks.size(); ++index) {
        if (names.contains(result.checks[index].memory))
            result.checks[index].expected = fetched.checks[index].expected;
    }
}

} // namespace kp
