#include "core/engine/instruments/FaultLog.h"

namespace kp {
namespace {

/// For the bits of the log's first word.
constexpr std::array notedGaps{
    "some accesses were not checked: their pointers were loaded from memory, and lead to none of the buffers",
    "there were more kinds of findings than could be kept; mend these, and check again",
    "in the later work-groups of a launch, races and unset values in local memory were not looked for: the shadow "
    "memory for all does not fit on the device",
    "races within a work-group were not looked for after its 32,767th barrier"};

/// The work-item with that number, if they are counted group by group, and without the launch's offset.
WorkItem itemWithNumber(std::uint64_t number, const Extent& global, const Extent& local)
{
    std::uint64_t group = number / local.count();
    std::uint64_t within = number % local.count();
    WorkItem item{};
    for (std::size_t axis = 0; axis < item.size(); ++axis) {
        const std::uint64_t groups = (global.axes[axis] + local.axes[axis] - 1) / local.axes[axis];
        item[axis] = group % groups * local.axes[axis] + within % local.axes[axis];
        group /= groups;
        within /= local.axes[axis];
    }
    return item;
}

} // namespace

FaultLog::FaultLog(const DeviceState& device, std::uint64_t records) : m_queue(device.queue), m_records(records)
{
    std::vector<Record> zeros(1 + records);
    m_buffer = cl::Buffer(device.context, CL_MEM_COPY_HOST_PTR, zeros.size() * sizeof(Record), zeros.data());
}

std::uint32_t FaultLog::addLaunch(const BoundLaunch& launch)
{
    m_launches.push_back({launch.index, launch.occurrence, launch.global, launch.local, launch.firstItem()});
    return static_cast<std::uint32_t>(m_launches.size() - 1);
}

Extent FaultLog::notedLocalSize(int dimensions) const
{
    Record header{};
    m_queue.enqueueReadBuffer(m_buffer, CL_TRUE, 0, sizeof header, header.data());
    return Extent::of({header.begin() + 1, header.begin() + 1 + dimensions});
}

Fault FaultLog::faultOf(const Record& record) const
{
    if (record[7] >= m_launches.size())
        throw Failure{Status::RunFailed, "a write that could not be checked has damaged the list of findings"};
    const Launch& launch = m_launches[record[7]];
    Fault fault = Fault::of(record[0], std::span(record).subspan<8>());
    fault.launch = static_cast<std::uint32_t>(launch.index);
    fault.occurrence = launch.occurrence;
    fault.order = record[7];
    fault.count = std::min<std::uint64_t>(record[1], Fault::mostCounted);
    for (std::size_t axis = 0; axis < fault.item.size(); ++axis) // the log has only the lower half of an id
        fault.item[axis] = launch.offset[axis] + static_cast<std::uint32_t>(record[4 + axis] - launch.offset[axis]);
    if (fault.kind != Fault::Kind::Race)
        return fault;

    // resources/device/shadow.cl has the bits of a stamp.
    const std::int64_t stamp = fault.second;
    const WorkItem other = itemWithNumber(stamp & 0x7ffffff, launch.global, launch.local);
    const std::int64_t otherSite = stamp >> 27 & 0xfff;
    fault.second = otherSite == 0xfff ? 0 : otherSite;
    for (std::size_t axis = 0; axis < other.size(); ++axis) {
        const std::uint64_t size = launch.local.axes[axis];
        fault.other[axis] = static_cast<std::int64_t>(launch.offset[axis] + other[axis]);
        fault.isAcrossGroups |= other[axis] / size != (fault.item[axis] - launch.offset[axis]) / size;
    }
    // A stamp of atomic changes names only one of those who made them.
    const bool isOfSeveralGroups = (stamp >> 62 & 1) && (stamp >> 55 & 1);
    if ((isOfSeveralGroups && !fault.isAcrossGroups) ||
        std::ranges::equal(fault.other, fault.item, [](auto a, auto b) { return std::cmp_equal(a, b); }))
        fault.other = {-1};
    fault.isAcrossGroups |= isOfSeveralGroups;
    return fault;
}

void FaultLog::readInto(FaultReport& report) const
{
    std::vector<Record> records(1 + m_records);
    m_queue.enqueueReadBuffer(m_buffer, CL_TRUE, 0, records.size() * sizeof(Record), records.data());
    for (std::size_t bit = 0; bit < notedGaps.size(); ++bit) {
        if (records.front()[0] >> bit & 1)
            report.gaps.append(notedGaps[bit]);
    }
    for (const Record& record : std::span(records).subspan(1)) {
        if (record[0] != 0)
            report.faults.push_back(faultOf(record));
    }
}

} // namespace kp
