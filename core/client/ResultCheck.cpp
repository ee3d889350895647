#include "core/client/ResultCheck.h"

#include <QHash>

#include <QRegularExpression>

namespace kp {
namespace {

using Delivery = MemoryResult::Delivery;

void requireSound(bool condition)
{
    if (!condition)
        throw damagedMessage();
}

bool isSoundType(const ElementType& type)
{
    return !type.leaves.empty() && type.leafNames().size() == std::ssize(type.leaves);
}

bool isNullOrHas(const Array& array, const ElementType& type, const Extent& extent)
{
    return array.isNull() ||
           (array.type().hasLayoutOf(type) && isSoundType(array.type()) && array.count() == extent.count());
}

void requireSoundMemory(const MemoryResult& memory)
{
    const ElementType& type = *memory.type;
    requireSound(isSoundType(type) && memory.extent.dimensions >= 1 && memory.extent.count() > 0);
    requireSound(memory.delivery <= Delivery::LeftBehind &&
                 memory.contents.isNull() == (memory.delivery != Delivery::Sent));
    requireSound(isNullOrHas(memory.contents, type, memory.extent) &&
                 isNullOrHas(memory.initial, type, memory.initialExtent));
    requireSound(isNullOrHas(memory.presence, *ElementType::of(scalars::uint8), memory.extent));
    requireSound(isNullOrHas(memory.firstElements, type, memory.firstElements.extent()));
}

void requireSoundCheck(const CheckResult& check, const RunResult& result)
{
    const MemoryResult* memory = findNamed(result.memories, check.memory);
    requireSound(memory || (check.memory.isEmpty() && check.expected.isNull()));
    for (const std::optional<Mismatch>& mismatch : {check.comparison.first, check.comparison.worst})
        requireSound(!mismatch || (memory && mismatch->index < memory->extent.count() &&
                                   mismatch->leaf < memory->type->leaves.size()));
    requireSound(!memory || isNullOrHas(check.expected, *memory->type, memory->extent));
}

/// Its words become code and names of files.
void requireSoundStep(const HostStep& step)
{
    static const QRegularExpression word(R"(\A[\w$]*\z)", QRegularExpression::UseUnicodePropertiesOption);
    for (const QString& text : step.names + step.words + QStringList{step.verb})
        requireSound(text.contains(word));
    std::ranges::for_each(step.arguments, requireSoundStep);
}

void requireSoundProfile(const RunResult& result, const ProfiledRun& mode)
{
    const Array& touches = result.profile.touches;
    requireSound(result.profile.launches.size() == result.launches.size());
    requireSound(touches.isNull() || (touches.type().sizeBytes == 1 && touches.count() > 0));
    for (const LaunchProfile& launch : result.profile.launches) {
        requireSound(launch.runs == 0 || (launch.local.count() > 0 && launch.global.count() > 0 && launch.groups > 0));
        for (const Tally& tally : launch.tallies) {
            for (const std::int64_t offset : tally.sample.offsets)
                requireSound(offset >= SampleRequest::inactive && offset < std::int64_t{1} << 48);
            requireSound(tally.counter < mode.table.counters.size() && tally.object < result.faults.objects.size() &&
                         std::ssize(tally.sample.offsets) <= mode.lanes && launch.runs > 0);
        }
    }
}

} // namespace

void requireSoundArrays(const RunResult& result)
{
    std::ranges::for_each(result.memories, requireSoundMemory);
    for (const CheckResult& check : result.checks)
        requireSoundCheck(check, result);
}

void requireSoundResult(const RunResult& result, const RunRequest& request, const Pad& pad)
{
    const RunOptions& options = request.options;
    const auto* timed = options.as<TimedRun>();
    requireSound(result.launches.size() == pad.launches.size());
    for (const LaunchTotal& launch : result.launches)
        requireSound(std::ssize(launch.samplesNs) == (timed ? timed->samples : 0));
    requireSound(std::ssize(result.wallSamplesNs) == (timed ? timed->samples : 0));
    requireSoundArrays(result);
    if (const auto* profiled = options.as<ProfiledRun>())
        requireSoundProfile(result, *profiled);
    std::ranges::for_each(result.transcript, requireSoundStep);
    const auto* watched = options.as<WatchedRun>();
    requireSound(result.watches.size() == (watched ? watched->expressions.size() : 0));
    for (const WatchReport& watch : result.watches) {
        requireSound(watch.runs < watched->run || findNamed(result.memories, watch.valuesName()));
        for (const QString& name : watch.names()) {
            const MemoryResult* memory = findNamed(result.memories, name);
            requireSound(!memory ||
                         (watch.local.count() > 0 &&
                          (name == watch.countsName() || (!memory->presence.isNull() && !memory->contents.isNull()))));
        }
    }
    if (const auto& item = result.trace.item)
        requireSound(item->launch >= 0 && item->launch < std::ssize(pad.launches));
    if (timed || options.runsInPart())
        return;
    QHash<QString, const MemoryResult*> byName;
    for (const MemoryResult& memory : result.memories) {
        if (!byName.contains(memory.name))
            byName.insert(memory.name, &memory);
    }
    for (const MemorySpec& spec : pad.memories) {
        const MemoryResult* memory = byName.value(spec.name);
        requireSound(memory && byName.contains(memory->origin));
        requireSound(memory->delivery != Delivery::AsKnown || options.wantsReferenceData);
        const bool isDemanded = options.wanted.value_or(options.sending.names).contains(spec.name);
        requireSound(!isDemanded || memory->delivery == Delivery::Sent || memory->delivery == Delivery::AsKnown);
    }
}

} // namespace kp
