#include "core/client/trace/Inspection.h"

#include "core/client/checks/FaultWords.h"

#include <cstring>

namespace kp {
namespace {

/// A step that changes a variable with more numbers tells only of the parts that it has changed.
constexpr std::size_t mostWholeLeaves = 64;

/// Memory that work-items share.
struct SharedObject {
    CheckedObject object;
    TypePtr type; ///< null if it is not known
    bool isPads = false;
};

SharedObject sharedObjectWith(const Recording& recording, std::uint32_t number)
{
    if (const int index = recording.variableWith(number); index >= 0) {
        const TracedVariable& variable = recording.table().variables[index];
        return {{variable.name, 1, variable.dimensions}, variable.type.value_or(nullptr)};
    }
    const Trace& trace = recording.trace();
    const auto memory = std::ranges::find(trace.memories, number, &TracedMemory::object);
    return memory == trace.memories.end() ? SharedObject()
                                          : SharedObject{trace.objects[number], memory->type, !memory->isLocal};
}

QString titleOf(const CheckedObject& object, std::int64_t element)
{
    if (object.imageFormat.isEmpty() || object.dimensions.size() - 1 > 2)
        return object.dimensions.empty() && element == 0 ? object.name : elementText(object, element);
    const Extent extent = Extent::of(object.dimensions);
    return extent.count() == 0
               ? object.name
               : phrase("%1[%2]", object.name, coordinatesText(extent.coordinatesOf(element), extent.dimensions));
}

Pointee pointeeIn(const CheckedObject& object, std::int64_t offset)
{
    if (!object.imageFormat.isEmpty())
        return {object.name, 0, 0, phrase("the image '%1'", object.name)};
    const auto size = static_cast<std::int64_t>(object.elementBytes);
    const std::int64_t byte = (offset % size + size) % size;
    const std::int64_t element = (offset - byte) / size;
    return {object.name, element, static_cast<std::uint64_t>(byte),
            '&' + titleOf(object, element) + (byte ? " + " + counted(byte, "byte") : QString())};
}

/// For a pointer without bounds of its own.
Pointee pointeeAt(const Recording& recording, std::uint64_t address)
{
    for (const auto& [number, start] : recording.addresses()) {
        const CheckedObject& object = recording.trace().objects[number];
        if (object.imageFormat.isEmpty() && object.dimensions.size() == 1 &&
            address - start < object.dimensions.front() * object.elementBytes)
            return pointeeIn(object, static_cast<std::int64_t>(address - start));
    }
    return {.text = address == 0 ? "null" : "0x" + QString::number(address, 16)};
}

void addPointees(const Recording& recording, const TracedValue& value, TracedValue::Storage& storage)
{
    if (isPointer(value.type()) && value.isSet())
        storage.pointees.try_emplace(value.offset(), pointeeAt(recording, value.number().bits()));
    for (const Member& member : value.type().members) {
        if (member.type->shape == ElementType::Shape::Scalar && !isPointer(*member.type) &&
            value.type().shape == ElementType::Shape::Array)
            return;
        addPointees(recording, value.part(member), storage);
    }
}

/// As withLeaf, where the path may be empty so far.
QString longerPath(const QString& path, const QString& part)
{
    return path.isEmpty() ? part : withLeaf(path, part);
}

/// Calls `use` for each of the largest parts that lie within those bytes, and for each number that only begins there.
void forEachPart(const TracedValue& value, const QString& name, std::uint64_t start, std::uint64_t end,
                 const std::function<void(const QString&, const TracedValue&)>& use)
{
    const ElementType& type = value.type();
    const std::uint64_t ownEnd = value.offset() + type.leaves.back().offset + type.leaves.back().scalar.bytes;
    if (ownEnd <= start || end <= value.offset())
        return;
    if (type.members.empty() || (start <= value.offset() && ownEnd <= end))
        return use(name, value);
    for (const Member& member : type.members) {
        if (value.offset() + member.offset < end && start < value.offset() + member.offset + member.type->sizeBytes)
            forEachPart(value.part(member), longerPath(name, member.name), start, end, use);
    }
}

void addStores(const Recording& recording, const Recording::Record& record, std::vector<Assigned>& all)
{
    const SharedObject shared = sharedObjectWith(recording, record.number);
    const std::uint64_t size = shared.type ? shared.type->sizeBytes : 0;
    const auto kind = shared.isPads ? Assigned::Kind::PadMemory : Assigned::Kind::SharedMemory;
    for (std::uint64_t done = 0; size > 0 && done < record.bytes.size();) {
        const auto element = static_cast<std::int64_t>((record.offset + done) / size);
        const std::uint64_t start = (record.offset + done) % size;
        const std::uint64_t end = std::min(size, start + record.bytes.size() - done);
        const auto storage = std::make_shared<TracedValue::Storage>(
            TracedValue::Storage{std::vector<std::byte>(size), std::vector<bool>(size)});
        for (std::uint64_t at = start; at < end; ++at) {
            storage->bytes[at] = record.bytes[done++];
            storage->isSet[at] = true;
        }
        const TracedValue whole(shared.type, storage);
        addPointees(recording, whole, *storage);
        const auto add = [&](const QString& member, const TracedValue& value) {
            all.push_back(
                {kind, shared.object.name, element, member, withLeaf(titleOf(shared.object, element), member), value});
        };
        forEachPart(whole, {}, start, end, [&](const QString& member, const TracedValue& part) {
            if (part.isSet())
                return add(member, part);
            // A cast has let it write only some bytes of a number.
            for (std::uint64_t at = std::max(start, part.offset());
                 at < std::min(end, part.offset() + part.type().sizeBytes); ++at)
                add(longerPath(member, phrase("byte%1", at - part.offset())),
                    {ElementType::of(scalars::uint8), storage, at});
        });
    }
}

} // namespace

std::optional<TracedValue> valueAt(const Recording& recording, int variable, std::uint32_t time)
{
    const TracedVariable& traced = recording.table().variables[variable];
    if (!traced.type || traced.kind >= TracedVariable::Kind::Local)
        return std::nullopt;
    const Recording::History& history = recording.historyOf(variable);
    const std::size_t changes =
        std::ranges::lower_bound(history.changes, time, {}, &Recording::Effect::time) - history.changes.begin();
    Recording::Checkpoint state =
        *std::prev(std::ranges::upper_bound(history.checkpoints, changes, {}, &Recording::Checkpoint::changes));
    while (state.changes < changes)
        recording.apply(history.changes[state.changes], state);

    const auto storage =
        std::make_shared<TracedValue::Storage>(TracedValue::Storage{std::move(state.bytes), std::move(state.isSet)});
    const TracedValue value(*traced.type, storage);
    const Recording::Record last =
        changes > 0 ? recording.recordAt(history.changes[changes - 1].time) : Recording::Record();
    if (last.kind == Trace::Record::Pointer && last.offset > CheckTable::unknownObject &&
        last.offset < recording.trace().objects.size()) {
        std::array<std::uint64_t, 2> addresses{};
        std::memcpy(addresses.data(), last.bytes.data(), sizeof addresses);
        storage->pointees[0] =
            pointeeIn(recording.trace().objects[last.offset], static_cast<std::int64_t>(addresses[0] - addresses[1]));
    }
    addPointees(recording, value, *storage);
    return value;
}

std::vector<int> variablesAt(const Recording& recording, std::uint32_t site)
{
    const std::vector<TracedVariable>& all = recording.table().variables;
    std::vector<int> visible;
    for (int index = 0; index < std::ssize(all); ++index) {
        if (!all[index].scope.contains(site))
            continue;
        std::erase_if(visible, [&](int outer) { return all[outer].name == all[index].name; });
        visible.push_back(index);
    }
    return visible;
}

std::optional<Recording::Effect> lastChange(const Recording& recording, int variable, std::size_t offset,
                                            std::size_t sizeBytes, std::uint32_t time)
{
    const std::vector<Recording::Effect>& changes = recording.historyOf(variable).changes;
    for (auto change = std::ranges::lower_bound(changes, time, {}, &Recording::Effect::time);
         change != changes.begin();) {
        const Recording::Record record = recording.recordAt((--change)->time);
        if (record.kind != Trace::Record::Value ||
            (record.offset < offset + sizeBytes && offset < record.offset + record.bytes.size()))
            return *change;
    }
    return std::nullopt;
}

std::vector<Assigned> assignedBy(const Recording& recording, std::size_t step)
{
    std::vector<Assigned> all;
    for (const Recording::Effect& effect : recording.effectsOf(step)) {
        const Recording::Record record = recording.recordAt(effect.time);
        if (record.kind == Trace::Record::Fault)
            continue;
        const int variable = recording.variableWith(record.number);
        const std::optional<TracedValue> value =
            variable < 0 ? std::nullopt : valueAt(recording, variable, effect.time + 1);
        if (!value) {
            addStores(recording, record, all);
            continue;
        }
        const auto kind = effect.time < recording.timeAt(step) ? Assigned::Kind::Argument : Assigned::Kind::Variable;
        const QString& name = recording.table().variables[variable].name;
        const auto add = [&](const QString& member, const TracedValue& part) {
            const QString title = withLeaf(name, member);
            std::erase_if(all, [&](const Assigned& earlier) { return earlier.kind == kind && earlier.title == title; });
            all.push_back({kind, name, 0, member, title, part});
        };
        if (value->type().leaves.size() <= mostWholeLeaves)
            add({}, *value);
        else
            forEachPart(*value, {}, record.offset, record.offset + record.bytes.size(), add);
    }
    return all;
}

StepFault faultAt(const Recording& recording, std::uint32_t time)
{
    const Recording::Record record = recording.recordAt(time);
    std::array<std::uint32_t, 8> payload{};
    std::memcpy(payload.data(), record.bytes.data(), sizeof payload);
    Fault fault = Fault::of(record.offset, payload);
    fault.item = recording.item().item;
    const std::vector<CheckedObject>& objects = recording.trace().objects;
    const CheckedObject object = fault.object < objects.size() ? objects[fault.object] : CheckedObject();
    const Finding finding = describeFault(fault, recording.checkSites().at(fault.site - 1), nullptr, object);
    // Only the engine can tell who the other side of a race is.
    return {finding.kind, finding.place, finding.buffer, finding.element,
            finding.kind == Finding::Kind::DataRace
                ? phrase("work-item %1 races with another for %2", workItemText(fault.item),
                         elementText(object, finding.element.value_or(0)))
                : finding.message};
}

std::vector<StepFault> faultsOf(const Recording& recording, std::size_t step)
{
    std::vector<StepFault> faults;
    for (const Recording::Effect& effect : recording.effectsOf(step)) {
        if (recording.recordAt(effect.time).kind != Trace::Record::Fault)
            continue;
        const StepFault fault = faultAt(recording, effect.time);
        if (faults.empty() || faults.back().message != fault.message)
            faults.push_back(fault);
    }
    return faults;
}

std::vector<MemoryResult> localMemoryAt(const Recording& recording, std::size_t barrier)
{
    std::vector<MemoryResult> memories;
    for (Recording::Record record = recording.recordAt(recording.barriers().at(barrier).time);
         (record = recording.recordAt(record.end)).kind == Trace::Record::Snapshot && !record.bytes.empty();) {
        const SharedObject shared = sharedObjectWith(recording, record.number);
        const std::uint64_t count = shared.type ? record.bytes.size() / shared.type->sizeBytes : 0;
        if (count == 0)
            continue;
        const std::vector<std::uint64_t>& dimensions = shared.object.dimensions;
        const std::uint64_t width = dimensions.size() > 1 ? dimensions.back() : 0;
        Array contents(shared.type, width > 0 && count % width == 0 ? Extent(width, count / width) : Extent(count));
        std::memcpy(contents.data(), record.bytes.data(), contents.sizeBytes());
        memories.push_back(
            {.name = shared.object.name, .type = shared.type, .extent = contents.extent(), .contents = contents});
    }
    return memories;
}

} // namespace kp
