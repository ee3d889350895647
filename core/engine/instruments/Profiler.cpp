#include "core/engine/instruments/Profiler.h"

#include "core/engine/LaunchLimits.h"

#include <numeric>

namespace kp {
namespace {

constexpr std::uint64_t mostSlotBytes = 64 << 20;
constexpr std::uint64_t firstBatch = 10;
/// Of a launch whose other groups run too, and of its later runs.
constexpr std::uint64_t largestSingleBatch = 1024;
constexpr std::uint64_t laterBatch = 18;
/// A script's runs of a launch are counted ever more rarely, once they are more than this and have had their effort.
constexpr double runsAlwaysCounted = 64;
/// Batches go on until their visits and slots add up to the first number, or to the second while the error is large.
constexpr double leastEffort = 20e6;
constexpr double mostEffort = 120e6;
constexpr double smallError = 0.005;
constexpr double effortPerSlot = 8;
constexpr double effortPerGroup = 2000;
constexpr double effortPerRun = 30'000;
/// Before the marks, which resources/device/profile.cl describes.
using MarksHeader = std::array<cl_uint, 4>;

} // namespace

Profiler::Profiler(const RunRequest& request, const Pad& pad, const BuiltProgram& program, const DeviceState& device)
    : Checker(request.options.as<ProfiledRun>()->checks, program, device), m_mode(*request.options.as<ProfiledRun>()),
      m_device(device), m_allowsPartialGroups(device.description.allowsPartialGroups(program.text.options)),
      m_framesLeft(request.options.frames), m_totals(pad.launches.size()),
      m_groups(device.context, CL_MEM_READ_ONLY, (1 << 16) * sizeof(cl_ulong4))
{
    for (int index = 0; !request.script && index < std::ssize(pad.launches); ++index)
        m_lastLaunch = pad.launches[index].isReference ? m_lastLaunch : index;
    clearSlots(sizeof(KeptVisit));
}

/// As a GPU's driver would choose it.
void Profiler::assumeLocalSize(BoundLaunch& launch) const
{
    const std::uint64_t items =
        std::min<std::uint64_t>(256, m_device.description.largestGroup(launch.signature.workGroupSize));
    launch.local = dividingLocalSize(launch.global, items, items);
    if (m_allowsPartialGroups && std::cmp_less(launch.local.count(), m_mode.lanes))
        launch.local.axes = {std::min(launch.global.width(), items), 1, 1};
}

bool Profiler::mayRunAlone(const BoundLaunch& launch) const
{
    return m_mode.table.independentKernels.contains(launch.signature.name) &&
           launch.groups().count() * launch.local.count() == launch.global.count();
}

std::uint64_t Profiler::slotsPerItemOf(const Run& run) const
{
    return m_mode.table.slotsPerItem(m_mode.table.kernels[run.whole.signature.name]);
}

/// PoCL compiles a kernel again for a launch that is 65,536 wide.
std::uint64_t Profiler::largestBatch(const Run& run) const
{
    const Extent& local = run.whole.local;
    const std::uint64_t fitting = mostSlotBytes / local.bytes(slotsPerItemOf(run) * sizeof(KeptVisit));
    return std::max<std::uint64_t>(std::min(fitting, 65535 / local.width()), 4);
}

void Profiler::clearSlots(std::uint64_t bytes)
{
    if (!m_slots() || m_slots.getInfo<CL_MEM_SIZE>() < bytes)
        m_slots = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, bytes);
    m_device.queue.enqueueFillBuffer(m_slots, cl_uint{}, 0, bytes);
}

BoundLaunch Profiler::arranged(const Run& run, std::optional<cl_uint> lane)
{
    BoundLaunch launch = run.whole;
    const auto count = static_cast<cl_uint>(run.batch.size());
    const auto slotsPerItem = static_cast<cl_uint>(lane ? 0 : slotsPerItemOf(run));
    std::vector<cl_ulong4> groups;
    for (const std::uint64_t number : run.batch) {
        const WorkItem group = launch.groups().coordinatesOf(number);
        groups.push_back({{group[0], group[1], group[2], number}});
    }
    if (count > 0)
        m_device.queue.enqueueWriteBuffer(m_groups, CL_TRUE, 0, count * sizeof(cl_ulong4), groups.data());
    if (count > 0 && !lane)
        clearSlots(launch.local.bytes(sizeof(KeptVisit)) * slotsPerItem * count);
    auto position = static_cast<cl_uint>(launch.arguments.size());
    launch.kernel.setArg(position++, m_slots);
    launch.kernel.setArg(position++, m_groups);
    launch.kernel.setArg(position++, cl_uint4{{count, run.runsOnlySamples, slotsPerItem, lane.value_or(0)}});
    launch.kernel.setArg(position, static_cast<cl_uint>(launch.local.count()));
    if (run.runsOnlySamples)
        launch.global.axes = {count * launch.local.width(), launch.local.height(), launch.local.depth()};
    return launch;
}

void Profiler::collectBatch(Run& run)
{
    const std::uint64_t slotsPerGroup = run.whole.local.bytes(slotsPerItemOf(run));
    std::vector<KeptVisit> visits(slotsPerGroup * run.batch.size());
    m_device.queue.enqueueReadBuffer(m_slots, CL_TRUE, 0, visits.size() * sizeof(KeptVisit), visits.data());
    GroupModel model(m_mode.table, m_mode.table.kernels[run.whole.signature.name], mode().table.objects, m_mode.lanes);
    std::size_t place = 0;
    for (const std::uint64_t number : run.batch) {
        BoundLaunch group = run.whole;
        group.narrowTo(run.whole.groups().coordinatesOf(number));
        const double work =
            model.add({std::span(visits).subspan(slotsPerGroup * place++), group.local, group.firstItem()},
                      run.sample.isEdge(number) ? run.edges : run.others);
        run.sample.note(number, work);
        run.effort += work + effortPerGroup + effortPerSlot * static_cast<double>(slotsPerGroup);
    }
    run.batch.clear();
}

void Profiler::prepareCounts(BoundLaunch& launch)
{
    Total& total = m_totals[launch.index];
    LaunchProfile& profile = total.profile;
    const std::uint64_t groups = launch.groups().count();
    profile.groups += groups;
    profile.items += launch.global.count();
    Run& run = m_run.emplace(Run{launch, GroupSample(groups, profile.runs)});
    const double affordableRuns = mostEffort / 3 * static_cast<double>(total.runs.size()) / std::max(total.effort, 1.0);
    run.weight = std::max(static_cast<double>(profile.runs) / std::max(affordableRuns, runsAlwaysCounted), 1.0);
    std::mt19937_64 random(profile.runs);
    const bool isCounted = static_cast<double>(random() >> 32) * run.weight < 0x1p32;
    run.runsOnlySamples = launch.index == m_lastLaunch && mayRunAlone(launch);
    const std::uint64_t wanted = run.runsOnlySamples ? firstBatch : profile.runs == 1 ? largestSingleBatch : laterBatch;
    run.batch = run.sample.draw(isCounted ? std::min(wanted, largestBatch(run)) : 0);

    // All batches but the last run here, since each says how large the next can be.
    while (run.runsOnlySamples && !run.sample.isWhole()) {
        const std::uint64_t drawn = run.sample.drawn();
        if (drawn > run.batch.size()) {
            const double mean = run.effort / static_cast<double>(drawn - run.batch.size());
            const double enough = run.sample.error() > smallError ? mostEffort : leastEffort;
            if (mean * static_cast<double>(drawn) >= enough)
                break;
        }
        arranged(run).enqueue(m_device.queue);
        collectBatch(run);
        const double affordable = mostEffort / 3 / run.effort * static_cast<double>(drawn);
        run.batch =
            run.sample.draw(std::clamp<std::uint64_t>(std::llround(affordable), 1, std::min(drawn, largestBatch(run))));
    }
    launch.global = arranged(run).global;
}

void Profiler::prepareTouches(BoundLaunch& launch, const TouchQuery& query)
{
    const std::vector<CheckedObject>& objects = mode().table.objects;
    WorkItem group{};
    WorkItem within{};
    for (std::size_t axis = 0; axis < group.size(); ++axis) {
        const std::uint64_t id = query.item[axis] - launch.firstItem()[axis];
        if (id >= launch.global.axes[axis])
            throw InputError(phrase("there is no such work-item: the launch has a global size of %1", launch.global));
        group[axis] = id / launch.local.axes[axis];
        within[axis] = id % launch.local.axes[axis];
    }
    if (query.object >= objects.size() || objects[query.object].elementBytes == 0)
        throw InputError("the launch does not use that memory");
    const CheckedObject& object = objects[query.object];
    const auto elements = std::accumulate(object.dimensions.begin(), object.dimensions.end(), 1UL, std::multiplies());
    m_touches = Array(ElementType::of(scalars::uint8), Extent(elements));
    clearSlots(sizeof(MarksHeader) + (elements + 3) / 4 * 4);
    const MarksHeader header{query.object, static_cast<cl_uint>(object.elementBytes)};
    m_device.queue.enqueueWriteBuffer(m_slots, CL_TRUE, 0, sizeof header, header.data());

    const auto numberOf = [](const WorkItem& at, const Extent& size) {
        return at[0] + size.width() * (at[1] + size.height() * at[2]);
    };
    BoundLaunch own = launch;
    own.narrowTo(group);
    const Run run{launch, GroupSample(0, 0), 1, mayRunAlone(launch), {numberOf(group, launch.groups())}};
    launch.global = arranged(run, query.isWholeGroup ? CL_UINT_MAX : numberOf(within, own.local)).global;
}

void Profiler::prepare(BoundLaunch& launch)
{
    const bool isLocalAssumed = launch.local.count() == 0;
    if (isLocalAssumed)
        assumeLocalSize(launch);
    setArguments(launch, launch.arguments.size() + 4, true);
    const auto& query = m_mode.touches;
    if (m_framesLeft == 0 && query && std::cmp_equal(query->launch, launch.index))
        return prepareTouches(launch, *query);
    if (m_framesLeft > 0 || query)
        return void(arranged({launch, GroupSample(0, 0)}));
    LaunchProfile& profile = m_totals[launch.index].profile;
    if (profile.runs++ == 0) {
        profile.global = launch.global;
        profile.local = launch.local;
        profile.isLocalAssumed = isLocalAssumed;
    }
    prepareCounts(launch);
}

void Profiler::finishCounts(Run& run)
{
    collectBatch(run);
    Total& total = m_totals[run.whole.index];
    total.tallies.add(run.edges, run.weight);
    total.tallies.add(run.others, run.weight * run.sample.weight());
    total.runs.push_back(
        {run.weight, static_cast<double>(run.whole.global.count()), run.sample.work(), run.sample.error()});
    total.effort += run.effort + effortPerRun;
    total.profile.countedRuns += 1;
    total.profile.countedGroups += run.sample.drawn();
}

bool Profiler::hasSeenEnough()
{
    if (m_run && !m_run->batch.empty())
        finishCounts(*m_run);
    m_run.reset();
    if (!m_touches.isNull())
        m_device.queue.enqueueReadBuffer(m_slots, CL_TRUE, sizeof(MarksHeader), m_touches.count(), m_touches.data());
    return !m_touches.isNull();
}

void Profiler::addTo(RunResult& result)
{
    Checker::addTo(result);
    result.profile.touches = m_touches;
    for (Total& total : m_totals) {
        double items = 0;
        double work = 0;
        for (const CountedRun& run : total.runs) {
            items += run.weight * run.items;
            work += run.weight * run.work;
        }
        // From the choice of groups within each run, and from the choice of runs.
        double variance = 0;
        for (const CountedRun& run : total.runs)
            variance += std::pow(run.weight * run.work * run.error, 2) +
                        run.weight * (run.weight - 1) * std::pow(run.work - work / items * run.items, 2);
        if (work > 0) {
            Tallies scaled;
            scaled.add(total.tallies, static_cast<double>(total.profile.items) / items);
            total.profile.tallies = scaled.list();
            total.profile.error = std::sqrt(variance) / work;
        }
        result.profile.launches.push_back(total.profile);
    }
}

} // namespace kp
