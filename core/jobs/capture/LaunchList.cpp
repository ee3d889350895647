#include "core/jobs/capture/LaunchList.h"

namespace kp {
namespace {

using capture::Record;

constexpr std::size_t recentLaunches = 4096;

Extent extentAt(const Record& record, std::size_t first)
{
    const auto axes = std::span(record.values).subspan(first, std::clamp<std::size_t>(record.dimensions, 1, 3));
    return Extent::of({axes.begin(), axes.end()});
}

CommandEvent transferEvent(const Record& record)
{
    using Kind = CommandKind;
    const std::array<CommandEvent, 7> events{{{},
                                              {"write", Kind::Write},
                                              {"fill", Kind::Fill},
                                              {"copy", Kind::Copy},
                                              {"read", Kind::Read},
                                              {"map", Kind::Read},
                                              {"unmap", Kind::Write}}};
    CommandEvent event = events.at(static_cast<std::size_t>(record.command) % events.size());
    if (record.values[4] > 0)
        event.name += ' ' + bytesText(record.values[4]);
    return event;
}

} // namespace

void LaunchList::addLaunch(const Record& record)
{
    const auto place = std::ranges::lower_bound(m_launches, record.number, {}, &Launch::number);
    if (place == m_launches.end() || place->number != record.number)
        m_launches.insert(place, {record.number, record.kernel, extentAt(record, 0), extentAt(record, 3)});
}

const LaunchList::Launch* LaunchList::find(std::uint64_t number) const
{
    const auto found = std::ranges::lower_bound(m_launches, number, {}, &Launch::number);
    return found != m_launches.end() && found->number == number ? &*found : nullptr;
}

void LaunchList::take(const Record& record, const capture::Board& board)
{
    ++m_version;
    const bool isOfKernel = record.command == capture::Command::Kernel;
    if (record.kernel >= board.kernels.size())
        return;
    if (record.kind == Record::Kind::Saving || record.kind == Record::Kind::NotSaved) {
        if (!m_recent.empty() && m_recent[record.number % recentLaunches].number == record.number)
            addLaunch(m_recent[record.number % recentLaunches]);
        return;
    }
    if (isOfKernel && !m_names.contains(record.kernel)) {
        const auto& name = board.kernels[record.kernel].name;
        m_names[record.kernel] =
            name[0] ? QString::fromUtf8(name.data(), qstrnlen(name.data(), name.size())) : "(others)";
        m_totals[record.kernel] = {record.kernel};
    }
    if (record.kind == Record::Kind::Launched) {
        ++m_count;
        ++m_totals[record.kernel].count;
        if (record.number <= mostListed)
            return addLaunch(record);
        m_recent.resize(recentLaunches);
        m_recent[record.number % recentLaunches] = record;
    } else if (record.kind == Record::Kind::Refused && m_totals[record.kernel].count > 0) {
        --m_count;
        --m_totals[record.kernel].count;
        if (const Launch* launch = find(record.number))
            m_launches.erase(m_launches.begin() + (launch - m_launches.data()));
    } else if (record.kind == Record::Kind::Finished && record.hasTimes) {
        if (m_finished.size() < 2 * mostListed)
            m_finished.push_back(record);
        if (!isOfKernel)
            return;
        const auto timeNs = static_cast<std::int64_t>(record.values[3] - record.values[2]);
        ++m_totals[record.kernel].timed;
        m_totals[record.kernel].timeNs += timeNs;
        if (const Launch* launch = find(record.number))
            m_launches[launch - m_launches.data()].timeNs = timeNs;
    }
}

std::vector<LaunchList::Total> LaunchList::totals() const
{
    std::vector<Total> totals;
    for (const auto& [kernel, total] : m_totals) {
        if (total.count > 0)
            totals.push_back(total);
    }
    std::ranges::sort(totals, [this](const Total& a, const Total& b) {
        return std::tie(b.timeNs, b.count, kernelName(a.kernel)) < std::tie(a.timeNs, a.count, kernelName(b.kernel));
    });
    return totals;
}

LaunchList::Timeline LaunchList::timeline() const
{
    std::vector<Record> records = m_finished;
    std::ranges::stable_sort(records, {}, [](const Record& record) { return record.values[2]; });
    std::uint64_t first = UINT64_MAX;
    for (const Record& record : records)
        first = std::min({first, record.values[0], record.values[2]});
    Timeline timeline;
    for (const Record& record : records) {
        const bool isOfKernel = record.command == capture::Command::Kernel;
        CommandEvent& event = timeline.run.events.emplace_back(isOfKernel ? CommandEvent{kernelName(record.kernel)}
                                                                          : transferEvent(record));
        std::ranges::transform(std::span(record.values).first(4), event.timesNs.emplace().begin(),
                               [&](std::uint64_t time) { return static_cast<std::int64_t>(time - first); });
        timeline.numbers.push_back(isOfKernel ? record.number : 0);
    }
    return timeline;
}

} // namespace kp
