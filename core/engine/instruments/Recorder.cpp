#include "core/engine/instruments/Recorder.h"

#include "core/data/Phrase.h"

#include <cstring>

namespace kp {
namespace {

// As resources/device/watch.cl has them.
enum TableHeader { WantedGroup, MostItems, MostEntries, GroupSize, TableHeaderWords = 8 };
constexpr std::size_t loopLevels = 7;

constexpr std::uint64_t mostTableEntries = 256;
constexpr std::uint64_t mostTableWords = 16 << 20;

/// The passes of the loops around an evaluation, and how many of the work-item's came before it within the same.
using PassKey = std::array<cl_uint, loopLevels + 1>;

std::uint64_t entryWordsFor(const ElementType& type)
{
    return loopLevels + (type.sizeBytes + 3) / 4;
}

MemoryResult& addMemory(RunResult& result, const QString& name, const Array& contents)
{
    result.memories.push_back(
        {.name = name, .type = contents.typePtr(), .extent = contents.extent(), .contents = contents});
    return result.memories.back();
}

} // namespace

Recorder::Recorder(WatchedRun mode, const DeviceState& device) : m_mode(std::move(mode)), m_device(device)
{
    QStringList texts;
    for (const WatchedExpression& expression : m_mode.expressions) {
        if (!expression.type)
            throw damagedMessage();
        const qsizetype earlier = texts.count(expression.text);
        texts.append(expression.text);
        m_watches.push_back({{earlier ? phrase("%1 (%2)", expression.text, earlier + 1) : expression.text,
                              expression.place, m_mode.pass},
                             *expression.type});
    }
}

void Recorder::makeBuffers(Watch& watch, const BoundLaunch& launch) const
{
    const Extent& global = watch.global = launch.global;
    watch.report.first = {launch.firstItem(), launch.index, launch.occurrence};
    const std::uint64_t largest = m_device.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    if (const std::uint64_t size = global.bytes(watch.type->sizeBytes + 4); size > largest - 4) {
        throw InputError(
            phrase("the values of %1 need %2, but a buffer on this device has at most %3; watch a smaller launch",
                   counted(global.count(), "work-item"), bytesText(size + 4, largest), bytesText(largest, size + 4)));
    }
    const cl::CommandQueue& queue = m_device.queue;
    watch.values = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, watch.countsOffset() + global.bytes(4));
    queue.enqueueFillBuffer(watch.values, cl_int{0}, 0, watch.countsOffset());
    queue.enqueueFillBuffer(watch.values, cl_int{firstCount()}, watch.countsOffset(), global.bytes(4));

    const std::uint64_t items =
        std::min(global.count(), launch.local.count() > 0
                                     ? launch.local.count()
                                     : std::max<std::uint64_t>(m_device.limit("CL_DEVICE_MAX_WORK_GROUP_SIZE"), 1024));
    const std::uint64_t entryWords = entryWordsFor(*watch.type);
    const std::uint64_t entries = std::min(mostTableEntries, mostTableWords / (items * entryWords));
    std::vector<cl_uint> start(TableHeaderWords + items);
    start[WantedGroup] = m_mode.group;
    start[MostItems] = items;
    start[MostEntries] = entries;
    watch.table = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, (start.size() + items * entries * entryWords) * 4);
    queue.enqueueWriteBuffer(watch.table, CL_TRUE, 0, start.size() * 4, start.data());
}

void Recorder::prepare(BoundLaunch& launch)
{
    auto position = static_cast<cl_uint>(launch.arguments.size());
    for (std::size_t index = 0; index < m_watches.size(); ++index) {
        Watch& watch = m_watches[index];
        const bool records =
            m_mode.expressions[index].kernels.contains(launch.signature.name) && ++watch.report.runs == m_mode.run;
        if (records)
            makeBuffers(watch, launch);
        for (const cl::Buffer* buffer : {&watch.values, &watch.table})
            launch.kernel.setArg(position++, sizeof(cl_mem), records ? &(*buffer)() : nullptr);
    }
}

bool Recorder::addValues(const Watch& watch, RunResult& result) const
{
    Array values(watch.type, watch.global);
    Array passes(ElementType::of(scalars::uint32), watch.global);
    Array presence(ElementType::of(scalars::uint8), watch.global);
    m_device.queue.enqueueReadBuffer(watch.values, CL_TRUE, 0, values.sizeBytes(), values.data());
    m_device.queue.enqueueReadBuffer(watch.values, CL_TRUE, watch.countsOffset(), passes.sizeBytes(), passes.data());
    auto* counts = reinterpret_cast<std::uint32_t*>(passes.data());
    std::uint32_t mostPasses = 0;
    for (std::uint64_t item = 0; item < passes.count(); ++item) {
        counts[item] -= static_cast<std::uint32_t>(firstCount());
        mostPasses = std::max(mostPasses, counts[item]);
        presence.data()[item] = std::byte{std::cmp_greater_equal(counts[item], std::max(m_mode.pass, 1))};
    }

    MemoryResult& watched = addMemory(result, watch.report.valuesName(), values);
    watched.workGroup = watch.report.local;
    watched.presence = presence;
    watched.absence = m_mode.pass > 1 ? phrase("did not get there %1 times", m_mode.pass) : "never got there";
    if (mostPasses > 1)
        addMemory(result, watch.report.countsName(), passes).workGroup = watch.report.local;
    return mostPasses > 1;
}

void Recorder::addTable(Watch& watch, std::span<const cl_uint> header, RunResult& result) const
{
    const std::uint64_t items = std::min<std::uint64_t>(watch.report.local.count(), header[MostItems]);
    const std::uint64_t entries = header[MostEntries];
    const std::uint64_t entryWords = entryWordsFor(*watch.type);
    std::vector<cl_uint> words(header[MostItems] + items * entries * entryWords);
    m_device.queue.enqueueReadBuffer(watch.table, CL_TRUE, TableHeaderWords * 4, words.size() * 4, words.data());

    std::map<PassKey, std::vector<std::pair<std::uint64_t, const cl_uint*>>> rows; // the work-items and their values
    PassKey lastWhole{UINT32_MAX};                                                 // later rows would lack values
    for (std::uint64_t item = 0; item < items; ++item) {
        std::map<PassKey, cl_uint> repeats;
        PassKey key{};
        for (std::uint64_t index = 0; index < std::min<std::uint64_t>(words[item], entries); ++index) {
            const cl_uint* entry = &words[header[MostItems] + (item * entries + index) * entryWords];
            key = {};
            std::copy_n(entry, loopLevels, key.begin());
            const cl_uint earlier = repeats[key]++;
            key.back() = earlier;
            rows[key].emplace_back(item, entry + loopLevels);
        }
        if (words[item] > entries) {
            watch.report.isTableCut = true;
            lastWhole = std::min(lastWhole, key);
        }
    }
    rows.erase(rows.upper_bound(lastWhole), rows.end());

    Array values(watch.type, Extent(items, std::max<std::uint64_t>(rows.size(), 1)));
    Array presence(ElementType::of(scalars::uint8), values.extent());
    std::uint64_t rowStart = 0;
    for (const auto& [key, cells] : rows) {
        for (const auto& [item, value] : cells) {
            std::memcpy(values.element(rowStart + item), value, watch.type->sizeBytes);
            presence.data()[rowStart + item] = std::byte{1};
        }
        rowStart += items;
    }
    MemoryResult& table = addMemory(result, watch.report.tableName(), values);
    table.show = "table";
    table.presence = presence;
    table.absence = "did not get there in that pass";
}

void Recorder::addTo(RunResult& result)
{
    if (const Watch& first = m_watches.at(0);
        std::ranges::none_of(m_watches, [](const Watch& watch) { return watch.values() != nullptr; })) {
        throw InputError(first.report.runs == 0
                             ? phrase("no launch of this pad can get to '%1'", first.report.title)
                             : phrase("there is no run %1: this pad has %2 that can get to '%3'", m_mode.run,
                                      counted(first.report.runs, "launch"), first.report.title));
    }
    for (Watch& watch : m_watches) {
        WatchReport& report = watch.report;
        if (watch.values()) {
            std::array<cl_uint, TableHeaderWords> header{};
            m_device.queue.enqueueReadBuffer(watch.table, CL_TRUE, 0, sizeof header, header.data());
            Extent groups = report.local = watch.global;
            for (std::size_t axis = 0; axis < groups.axes.size(); ++axis) {
                report.local.axes[axis] = std::max<cl_uint>(header[GroupSize + axis], 1);
                groups.axes[axis] = (watch.global.axes[axis] - 1) / report.local.axes[axis] + 1;
            }
            report.groups = groups.count();
            const bool repeats = addValues(watch, result);
            // A last group that is not whole is narrower.
            for (std::size_t axis = 0; axis < groups.axes.size() && m_mode.group < report.groups; ++axis) {
                const std::uint64_t skipped = groups.coordinatesOf(m_mode.group)[axis] * report.local.axes[axis];
                report.firstOfGroup[axis] = report.first.item[axis] + skipped;
                report.local.axes[axis] = std::min(report.local.axes[axis], watch.global.axes[axis] - skipped);
            }
            if (repeats && m_mode.group < report.groups)
                addTable(watch, header, result);
        }
        result.watches.push_back(report);
    }
}

} // namespace kp
