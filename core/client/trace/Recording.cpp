#include "core/client/trace/Recording.h"

#include "core/client/SourceMirror.h"

#include <cstring>

namespace kp {
namespace {

using RecordKind = Trace::Record;

void requireSoundTrace(bool condition)
{
    if (!condition)
        throw damagedMessage();
}

} // namespace

Recording::Recording(Trace trace, const InstrumentReply& about, const Pad& pad, const SourceMirror& mirror)
    : m_trace(std::move(trace)), m_table(about.traceTable), m_checkSites(about.table.sites),
      m_visits(m_table.steps.size()), m_histories(m_table.variables.size())
{
    requireSoundTrace(m_trace.item && item().launch >= 0 && item().launch < std::ssize(pad.launches) &&
                      m_trace.words.type().sizeBytes == 4 && m_trace.words.count() >= Trace::HeaderWords &&
                      m_trace.words.count() < none && m_trace.global.count() > 0);
    for (const CheckedObject& object : m_trace.objects)
        requireSoundTrace(object.variable < std::ssize(m_table.variables) && object.elementBytes > 0 &&
                          object.elementBytes <= INT64_MAX);
    for (const TracedMemory& memory : m_trace.memories)
        requireSoundTrace(memory.object < m_trace.objects.size() && !memory.type->leaves.empty());
    m_launchName = pad.launches[item().launch].name;
    for (StepSite& site : m_table.steps) {
        if (site.endColumn > 0)
            site.endColumn = mirror.realPlace({site.place.file, site.place.line, site.endColumn}).column;
        site.place = mirror.realPlace(site.place);
    }
    for (Place& place : m_table.functionPlaces)
        place = mirror.realPlace(place);
    for (CheckSite& site : m_checkSites) {
        site.place = mirror.realPlace(site.place);
        site.related = site.related.isKnown() ? mirror.realPlace(site.related) : Place();
    }
    readRecords();
    addCheckpoints();
}

std::uint32_t Recording::word(std::uint64_t index) const
{
    return index < m_trace.words.count() ? reinterpret_cast<const std::uint32_t*>(m_trace.words.data())[index] : 0;
}

/// One that is not whole ends beyond the words, and has no bytes.
Recording::Record Recording::recordAt(std::uint64_t time) const
{
    Record record{static_cast<RecordKind>(word(time) & 15), word(time) >> 4, 0, {}, time + 1};
    if (record.kind < RecordKind::Value)
        return record;
    const std::uint64_t size = word(time + 1);
    record.offset = std::uint64_t{word(time + 3)} << 32 | word(time + 2);
    record.end = time + 4 + std::max<std::uint64_t>((size + 15) / 16, 1) * 4;
    if (record.end <= m_trace.words.count())
        record.bytes = {m_trace.words.element(time + 4), size};
    return record;
}

int Recording::variableWith(std::uint32_t number) const
{
    if (number >= Trace::firstVariable)
        return static_cast<int>(number - Trace::firstVariable);
    return number < m_trace.objects.size() ? std::max(m_trace.objects[number].variable, -1) : -1;
}

void Recording::addEffect(std::uint32_t time, std::uint32_t step)
{
    if (step != none)
        m_effects.push_back({time, step, std::exchange(m_steps[step].lastEffect, m_effects.size())});
}

void Recording::addChange(const Record& record, const Effect& effect)
{
    const int variable = variableWith(record.number);
    requireSoundTrace(variable < std::ssize(m_histories) && (variable >= 0 || record.kind == RecordKind::Value));
    if (record.number <= CheckTable::unknownObject)
        m_firstLostStore = std::min(m_firstLostStore, effect.step);
    if (record.kind == RecordKind::Pointer) {
        requireSoundTrace(record.bytes.size() == 16);
        const auto isIt = [&](const TracedMemory& memory) { return memory.object == record.offset && !memory.isLocal; };
        if (!m_addresses.contains(record.offset) && std::ranges::any_of(m_trace.memories, isIt))
            std::memcpy(&m_addresses[record.offset], record.bytes.data() + 8, 8);
    }
    if (variable < 0 || m_table.variables[variable].kind >= TracedVariable::Kind::Local)
        return;
    if (m_table.variables[variable].type)
        m_histories[variable].changes.push_back(effect);
}

void Recording::readRecords()
{
    std::vector<std::uint32_t> stack;   // the present step of each function that has been entered
    std::vector<std::uint32_t> waiting; // arguments and breakpoints, for the next step
    m_steps.reserve(std::min<std::uint64_t>(word(Trace::Steps), m_trace.words.count()));
    for (Record record; (record = recordAt(m_end)).end <= m_trace.words.count(); m_end = record.end) {
        requireSoundTrace(record.kind <= RecordKind::Fault && (!stack.empty() || record.kind == RecordKind::Enter));
        const std::uint32_t step = stack.empty() ? none : stack.back();
        // What happens to a function's arguments is the work of its call.
        const std::uint32_t owner = step == none && stack.size() > 1 ? stack[stack.size() - 2] : step;
        switch (record.kind) {
        case RecordKind::Step:
            requireSoundTrace(record.number < m_visits.size());
            stack.back() = m_steps.size();
            m_visits[record.number].push_back(stack.back());
            m_steps.push_back({record.number, m_end, stack.size() > 1 ? stack[stack.size() - 2] : none, none,
                               static_cast<std::uint32_t>(stack.size() - 1)});
            for (const std::uint32_t time : waiting) {
                if (const Record early = recordAt(time); early.kind == RecordKind::Mark)
                    m_marks[early.number].push_back(stack.back());
                else
                    addEffect(time, stack.back());
            }
            waiting.clear();
            break;
        case RecordKind::Enter:
            requireSoundTrace(stack.size() <= 1000);
            stack.push_back(none);
            break;
        case RecordKind::Leave:
            stack.pop_back();
            waiting.clear();
            break;
        case RecordKind::Mark:
            if (record.number >= Trace::FirstBreakpoint)
                waiting.push_back(m_end);
            else if (owner != none)
                m_marks[record.number].push_back(owner);
            break;
        case RecordKind::Barrier:
            if (step != none)
                m_barriers.push_back({step, m_end});
            break;
        case RecordKind::Forget:
            addChange(record, {m_end});
            break;
        case RecordKind::Value:
        case RecordKind::Pointer:
            addChange(record, {m_end, owner});
            step == none ? waiting.push_back(m_end) : addEffect(m_end, step);
            break;
        case RecordKind::Snapshot:
            requireSoundTrace(variableWith(record.number) < std::ssize(m_histories));
            break;
        case RecordKind::Fault:
            requireSoundTrace(record.bytes.size() == 32 && (record.offset >> 15) - 1 < m_checkSites.size());
            addEffect(m_end, step);
            if (step != none)
                m_faults.push_back({m_end, step});
            break;
        }
    }
}

void Recording::apply(const Effect& change, Checkpoint& state) const
{
    const Record record = recordAt(change.time);
    if (record.kind == RecordKind::Forget)
        state.isSet.assign(state.isSet.size(), false);
    const std::uint64_t start = record.kind == RecordKind::Value ? record.offset : 0;
    for (std::uint64_t at = start; at < state.bytes.size() && at - start < record.bytes.size(); ++at) {
        state.bytes[at] = record.bytes[at - start];
        state.isSet[at] = true;
    }
    ++state.changes;
}

void Recording::addCheckpoints()
{
    for (std::size_t variable = 0; variable < m_histories.size(); ++variable) {
        History& history = m_histories[variable];
        const auto& type = m_table.variables[variable].type;
        const std::size_t size = type ? (*type)->sizeBytes : 0;
        Checkpoint state{0, std::vector<std::byte>(size), std::vector<bool>(size)};
        history.checkpoints.push_back(state);
        std::size_t bytesSince = 0;
        for (const Effect& change : history.changes) {
            apply(change, state);
            bytesSince += recordAt(change.time).bytes.size() + 16;
            if (bytesSince > 4 * size + 4096) {
                history.checkpoints.push_back(state);
                bytesSince = 0;
            }
        }
    }
}

std::vector<std::uint32_t> Recording::markedWith(std::uint32_t mark) const
{
    const auto found = m_marks.find(mark);
    return found == m_marks.end() ? std::vector<std::uint32_t>() : found->second;
}

std::vector<Recording::Effect> Recording::effectsOf(std::size_t step) const
{
    std::vector<Effect> effects;
    for (std::uint32_t index = m_steps[step].lastEffect; index != none; index = m_effects[index].earlier)
        effects.push_back(m_effects[index]);
    std::ranges::reverse(effects);
    return effects;
}

QStringList Recording::warnings() const
{
    QStringList warnings;
    if (isCut())
        warnings.append(size() == mostSteps()
                            ? phrase("the work-item went on, but a recording ends after %1", counted(size(), "step"))
                            : phrase("the work-item went on, but after %1 its values had filled the %2 of a recording",
                                     counted(size(), "step"), bytesText(std::uint64_t{word(Trace::Capacity)} * 4)));
    if (const std::uint32_t step = word(Trace::GaveUpAtStep); step != 0 && step <= size())
        warnings.append(
            phrase("other work-items seemed to loop for ever, and were made to leave their loops; from step "
                   "%1 on, values that come from them may be wrong",
                   step));
    if (m_firstLostStore != none)
        warnings.append(phrase("step %1, on line %2, stores through a pointer that was loaded from memory and leads to "
                               "none of the buffers; such a store is not shown, so a variable may keep its old value",
                               m_firstLostStore + 1, siteOf(m_firstLostStore).place.line));
    return warnings;
}

} // namespace kp
