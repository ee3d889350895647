#include "core/engine/instruments/Tracer.h"

#include "core/data/Phrase.h"
#include "core/protocol/system/SharedMemory.h"

namespace kp {
namespace {

// As resources/device/trace.cl has them.
enum Purpose : cl_uint { Records = 1, RunsAlone = 2, SeeksMarks = 4 };
constexpr std::size_t slotCount = 256;
using Slots = std::array<cl_uint, Trace::HeaderWords + 2 * slotCount>;

constexpr std::uint64_t wordsPerStep = 24;
constexpr std::uint64_t snapshotWords = 8 << 20;
constexpr std::uint64_t mostTraceWords = 64 << 20;

/// Whether the launch could read through one argument what it writes through another.
bool hasAliases(const BoundLaunch& launch)
{
    return std::ranges::any_of(launch.arguments, [&](const BoundArgument& written) {
        return written.resource && !written.argument.isReadOnly &&
               std::ranges::any_of(launch.arguments, [&](const BoundArgument& other) {
                   return &other != &written && other.resource &&
                          &MemoryView::of(*other.resource).allocation == &MemoryView::of(*written.resource).allocation;
               });
    });
}

/// What write_image takes for it.
TypePtr pixelTypeOf(const ElementType& stored)
{
    const Scalar& channel = stored.leaves.front().scalar;
    return ElementType::of(channel.isInteger() ? Scalar{channel.encoding, 4} : scalars::float32, 4);
}

void requireWithin(const WorkItem& item, const BoundLaunch& launch, const QString& name)
{
    const WorkItem first = launch.firstItem();
    for (std::size_t axis = 0; axis < item.size(); ++axis) {
        if (item[axis] - first[axis] >= launch.global.axes[axis])
            throw InputError(phrase("launch '%1' has no work-item %2: its global size is %3%4", name,
                                    workItemText(item), launch.global,
                                    first == WorkItem{} ? QString() : ", from " + workItemText(first) + " on"));
    }
}

} // namespace

Tracer::Tracer(const TracedRun& mode, const BuiltProgram& program, const DeviceState& device, Exchange& exchange,
               const RunResult& result)
    : Checker(mode.checks, program, device), m_traced(mode), m_state(device), m_exchange(exchange), m_result(result),
      m_slots(device.context, CL_MEM_COPY_HOST_PTR, sizeof(Slots), Slots{}.data())
{
    if (mode.element)
        m_writers.emplace(*mode.element);
}

void Tracer::beginFrame(Scope& scope)
{
    Checker::beginFrame(scope);
    if (m_writers)
        m_writers->beginFrame(scope);
}

bool Tracer::isToRecord(const BoundLaunch& launch)
{
    if (m_traced.item && m_traced.item->launch < 0)
        m_traced.item->launch = launch.index;
    return m_traced.item && m_traced.item->launch == launch.index && m_traced.item->occurrence == launch.occurrence;
}

Reach Tracer::reachOf(const BoundLaunch& launch) const
{
    const Reach reach = m_traced.reach.value(launch.signature.name, Reach::Launch);
    return hasAliases(launch) || (reach == Reach::Group && launch.local.count() == 0) ? Reach::Launch : reach;
}

void Tracer::amend(const BoundLaunch& launch, std::size_t index, cl_ulong4& about)
{
    const BoundArgument& bound = launch.arguments[index];
    const auto object = static_cast<std::uint32_t>(about.s[1] & 0xffff);
    if (bound.resource)
        m_launch.memories.push_back(
            {object, bound.resource->spec().isImage ? pixelTypeOf(*bound.resource->type()) : bound.resource->type()});
    else if (bound.kind == Argument::Kind::Local)
        m_launch.memories.push_back({object, bound.type ? bound.type : ElementType::of(scalars::uint8), true});
    m_arguments.push_back(bound.resource);
    if (m_writers && !mode().sanitizes && (!m_traced.item || m_recording()) && m_arguments.size() <= slotCount) {
        about.s[1] |= std::uint64_t{m_arguments.size() - 1} << 32;
        about.s[2] = m_writers->endIn(bound, !m_traced.item);
    }
}

void Tracer::beginRecording(const BoundLaunch& launch)
{
    requireWithin(m_traced.item->item, launch, m_result.launches[launch.index].name);
    const std::uint64_t capacity = std::min({2 * snapshotWords + m_traced.mostSteps * wordsPerStep, mostTraceWords,
                                             m_state.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE") / sizeof(cl_uint)});
    const std::uint64_t bytes = capacity * sizeof(cl_uint);
    m_launch.item = m_traced.item;
    m_launch.isInSharedMemory = m_state.description.isCpu();
    m_recording = m_launch.isInSharedMemory
                      ? cl::Buffer(m_state.context, CL_MEM_USE_HOST_PTR, bytes, m_exchange.memory.reserve(bytes))
                      : cl::Buffer(m_state.context, CL_MEM_READ_WRITE, bytes);
    std::array<cl_uint, Trace::HeaderWords> header{};
    header[Trace::UsedWords] = Trace::HeaderWords;
    header[Trace::Capacity] = capacity;
    header[Trace::MostSteps] = m_traced.mostSteps;
    header[Trace::SnapshotWordsLeft] = snapshotWords;
    header[Trace::MayGiveUp] = 1;
    m_state.queue.enqueueWriteBuffer(m_recording, CL_TRUE, 0, sizeof header, header.data());
}

void Tracer::prepare(BoundLaunch& launch)
{
    m_launch = {ItemOfRun{{}, launch.index, launch.occurrence}, launch.global, launch.firstItem()};
    m_arguments.clear();
    const bool records = isToRecord(launch);
    m_isUnread = records || !m_traced.item;
    if (records)
        beginRecording(launch);
    if (!m_traced.item && launch.global.count() >= UINT32_MAX)
        throw InputError(phrase("a launch of %1 is too large to search; name the work-item",
                                counted(launch.global.count(), "work-item")));
    if (!m_traced.item && m_writers)
        m_writers->noteScriptWrites();

    const Reach reach = records ? reachOf(launch) : Reach::Launch;
    const WorkItem item = m_launch.item->item;
    const cl_uint purpose = records                      ? Records | (reach == Reach::Item ? RunsAlone : Purpose{})
                            : m_traced.item || m_writers ? Purpose{}
                                                         : SeeksMarks;
    auto position = static_cast<cl_uint>(launch.arguments.size());
    launch.kernel.setArg(position++, records ? m_recording : m_slots);
    launch.kernel.setArg(position++, cl_ulong4{{item[0], item[1], item[2]}});
    launch.kernel.setArg(position++, cl_uint4{{purpose, static_cast<cl_uint>(m_writers ? m_writers->elementBytes() : 0),
                                               records ? m_traced.mostSteps : UINT32_MAX}});
    setArguments(launch, position, m_traced.reach.values().contains(Reach::Group));
    if (reach == Reach::Group) {
        WorkItem group{};
        for (std::size_t axis = 0; axis < group.size(); ++axis)
            group[axis] = (item[axis] - m_launch.offset[axis]) / launch.local.axes[axis];
        launch.narrowTo(group);
    }
    if (records) {
        m_launch.objects = mode().table.objects;
        m_exchange.announce({.text = "recording the work-item", .faults = faultsSoFar(), .trace = m_launch});
    }
}

void Tracer::readRecording()
{
    cl_uint used = 0;
    m_state.queue.enqueueReadBuffer(m_recording, CL_TRUE, 0, sizeof used, &used);
    if (used < Trace::HeaderWords || used > m_recording.getInfo<CL_MEM_SIZE>() / sizeof used)
        throw Failure{Status::RunFailed, "a write that could not be checked has damaged the recording"};
    m_found = m_launch;
    m_found.words = Array(ElementType::of(scalars::uint32), Extent(used));
    m_state.queue.enqueueReadBuffer(m_recording, CL_TRUE, 0, m_found.words.sizeBytes(), m_found.words.data());
    m_recording = {};
    m_exchange.memory.reserve(0);
}

bool Tracer::readSlots()
{
    Slots words{};
    m_state.queue.enqueueReadBuffer(m_slots, CL_TRUE, 0, sizeof words, words.data());
    const auto hits = std::span(words).subspan(Trace::HeaderWords);
    for (std::size_t slot = 0; slot < (m_writers ? std::min(m_arguments.size(), slotCount) : slotCount); ++slot) {
        if (hits[slot] == 0)
            continue;
        Trace found{m_launch.item, m_launch.global, m_launch.offset};
        const WorkItem within = found.global.coordinatesOf((m_writers ? hits[slot] : ~hits[slot]) - 1);
        std::ranges::transform(within, found.offset, found.item->item.begin(), std::plus());
        if (!m_writers) {
            m_found = found;
            m_hasCutSearch = words[Trace::GaveUpAtStep] != 0;
            return true;
        }
        found.hasOtherWriters = hits[slotCount + slot] != 0;
        if (m_arguments[slot])
            m_writers->noteWriter(*m_arguments[slot], found);
    }
    if (words != Slots{})
        m_state.queue.enqueueFillBuffer(m_slots, cl_uint{}, 0, sizeof words);
    return false;
}

bool Tracer::hasSeenEnough()
{
    if (!std::exchange(m_isUnread, false))
        return false;
    if (!m_traced.item)
        return readSlots();
    readRecording();
    return true;
}

void Tracer::endFrame(Scope&)
{
    m_noWriter = {};
    try {
        if (m_writers && !m_traced.item)
            m_found = m_writers->writer();
    } catch (const InputError&) {
        m_noWriter = std::current_exception();
    }
}

void Tracer::addTo(RunResult& result)
{
    if (m_noWriter)
        std::rethrow_exception(m_noWriter);
    if (m_traced.item && !m_found.item) {
        if (m_traced.item->launch < 0 || m_traced.item->launch >= std::ssize(result.launches))
            throw InputError("the pad runs no such launch, so there is no work-item to record");
        const LaunchTotal& launch = result.launches[m_traced.item->launch];
        throw InputError(phrase("there is no run %1 of launch '%2', which runs %3", m_traced.item->occurrence,
                                launch.name, counted(launch.runs, "time")));
    }
    Checker::addTo(result);
    if (m_hasCutSearch)
        result.faults.gaps.append(
            "the search did not wait for work-items that seemed to loop for ever, so one of those "
            "could be the first");
    result.trace = m_found;
}

} // namespace kp
