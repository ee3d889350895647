#include "core/engine/instruments/GroupModel.h"

#include "core/protocol/Status.h"

#include <numeric>

namespace kp {

void Tallies::add(const Tallies& more, double factor)
{
    for (const auto& [key, theirs] : more.m_sums) {
        Sums& sums = m_sums[key];
        sums.visits += factor * theirs.visits;
        sums.kept.add(theirs.kept, factor);
        sums.busiestVisits += factor * theirs.busiestVisits;
        sums.keptWithBusiest += factor * theirs.keptWithBusiest;
        for (const auto& [cost, example] : theirs.examples)
            sums.examples.try_emplace(cost, Example{0, example.request}).first->second.weight +=
                factor * example.weight;
    }
}

std::vector<Tally> Tallies::list() const
{
    std::vector<Tally> tallies;
    for (const auto& [key, sums] : m_sums) {
        Tally tally{key.first, key.second};
        const Counts& kept = sums.kept;
        if (kept.requests > 0) {
            const double factor = sums.keptWithBusiest > 0 ? sums.busiestVisits / sums.keptWithBusiest : 1;
            tally.counts.add(kept, std::max({factor, sums.visits / kept.presentLanes, 1.0}));
            tally.counts.repeatedAtomics = sums.visits * kept.repeatedAtomics / kept.visits;
        }
        tally.counts.visits = sums.visits;
        const auto share = [](const auto& entry) { return entry.first * entry.second.weight; };
        if (!sums.examples.empty())
            tally.sample = std::ranges::max_element(sums.examples, {}, share)->second.request;
        tallies.push_back(tally);
    }
    return tallies;
}

void GroupModel::addRequest(const Counter& counter, std::uint32_t slot, const KeptVisit& chosen,
                            const SampleRequest& request, double weight, Tallies::Sums& sums)
{
    std::vector<ByteRange> ranges;
    for (const std::int64_t offset : request.offsets) {
        if (offset != SampleRequest::inactive)
            ranges.push_back({offset, counter.bytes});
    }
    const auto active = static_cast<double>(ranges.size());
    Counts one{.visits = active, .requests = 1, .presentLanes = static_cast<double>(request.offsets.size())};
    const MemorySpace space = counter.space == MemorySpace::Generic ? m_objects[chosen.object()].space : counter.space;
    const bool isModelled = counter.kind == Counter::Kind::Access || counter.kind == Counter::Kind::Atomic;
    if (isModelled && space == MemorySpace::Local) {
        one.bankWays = bankWaysOf(request.offsets, counter.paddedBytes);
    } else if (isModelled && space != MemorySpace::Private) {
        const SectorUse use = sectorUseOf(ranges);
        one.sectors = static_cast<double>(use.sectors);
        one.idealSectors = static_cast<double>(use.ideal);
        Joint& joint = m_joints[{counter.block, counter.isWrite, chosen.object(), chosen.rank}];
        joint.ranges.insert(joint.ranges.end(), ranges.begin(), ranges.end());
        joint.users.emplace_back(&sums.kept, weight);
    }
    if (counter.kind == Counter::Kind::Atomic) {
        auto& [offsets, visits] = m_atomics[&sums.kept];
        std::ranges::transform(ranges, std::back_inserter(offsets), &ByteRange::offset);
        visits += weight * active;
    }
    sums.kept.add(one, weight);
    Pass& pass = m_passes[{&sums.kept, slot}];
    if (chosen.rank > pass.rank)
        pass = {chosen.rank, 0, 0, pass.weight};
    pass.requests += chosen.rank == pass.rank ? 1 : 0;
    pass.activeLanes += chosen.rank == pass.rank ? active : 0;
    pass.weight += weight;
    if (one.sectors + one.bankWays > 0) {
        auto [entry, isNew] = sums.examples.try_emplace(one.sectors + one.bankWays);
        entry->second.weight += weight;
        if (isNew)
            entry->second.request = request;
    }
}

double GroupModel::addCounter(std::uint32_t index, const Neighbours& lanes, Tallies& tallies)
{
    const Counter& counter = m_table.counters[index];
    const auto keptBy = [&](std::size_t lane, std::size_t slot) -> const KeptVisit& {
        return lanes.visits[lane * m_slotsPerItem + counter.firstSlot + slot];
    };
    std::vector<double> totals(lanes.count);
    for (std::size_t lane = 0; lane < lanes.count; ++lane) {
        for (std::size_t slot = 0; slot < counter.slotCount; ++slot)
            totals[lane] += keptBy(lane, slot).visits;
    }
    const std::size_t busiest = std::ranges::max_element(totals) - totals.begin();

    SampleRequest request{lanes.firstItem, std::vector<std::int64_t>(lanes.count)};
    for (std::size_t slot = 0; slot < counter.slotCount && totals[busiest] > 0; ++slot) {
        std::uint32_t rank = 0;
        std::uint32_t weight = 0;
        std::map<std::uint32_t, double> visitsByObject;
        for (std::size_t lane = 0; lane < lanes.count; ++lane) {
            if (const KeptVisit& kept = keptBy(lane, slot); kept.visits > 0) {
                rank = std::max(rank, kept.rank);
                weight = std::max(weight, kept.visits);
                visitsByObject[kept.object()] += kept.visits;
            }
        }
        for (const auto& [object, visits] : visitsByObject) {
            if (object >= m_objects.size())
                throw Failure{Status::RunFailed, "a write that could not be checked has damaged the counts"};
            Tallies::Sums& sums = tallies.m_sums[{index, object}];
            sums.visits += visits;
            sums.busiestVisits += keptBy(busiest, slot).object() == object ? keptBy(busiest, slot).visits : 0;
            const KeptVisit* chosen = nullptr;
            for (std::size_t lane = 0; lane < lanes.count; ++lane) {
                const KeptVisit& kept = keptBy(lane, slot);
                const bool isActive = kept.visits > 0 && kept.rank == rank && kept.object() == object;
                request.offsets[lane] = isActive ? kept.offset() : SampleRequest::inactive;
                chosen = isActive ? &kept : chosen;
            }
            if (chosen)
                addRequest(counter, slot, *chosen, request, weight, sums);
            sums.keptWithBusiest += request.offsets[busiest] == SampleRequest::inactive ? 0 : weight;
        }
    }
    return std::accumulate(totals.begin(), totals.end(), 0.0);
}

void GroupModel::settleJoints()
{
    for (const auto& [key, joint] : std::exchange(m_joints, {})) {
        const SectorUse use = sectorUseOf(joint.ranges);
        const auto users = static_cast<double>(joint.users.size());
        for (const auto& [counts, weight] : joint.users) {
            counts->jointSectors += weight * static_cast<double>(use.sectors) / users;
            counts->jointIdealSectors += weight * static_cast<double>(use.ideal) / users;
        }
    }
}

void GroupModel::settlePasses()
{
    for (const auto& [key, pass] : std::exchange(m_passes, {}))
        key.first->packedRequests +=
            pass.weight * std::ceil(pass.activeLanes / static_cast<double>(m_lanes)) / pass.requests;
}

void GroupModel::settleAtomics()
{
    for (auto& [counts, seen] : std::exchange(m_atomics, {})) {
        auto& [offsets, visits] = seen;
        std::ranges::sort(offsets);
        const auto repeats = static_cast<double>(std::ranges::unique(offsets).size());
        counts->repeatedAtomics += visits * repeats / static_cast<double>(offsets.size());
    }
}

double GroupModel::add(const Group& group, Tallies& tallies)
{
    double visits = 0;
    for (std::size_t first = 0; first < group.size.count(); first += m_lanes) {
        Neighbours lanes{group.visits.subspan(first * m_slotsPerItem), std::min(m_lanes, group.size.count() - first),
                         group.size.coordinatesOf(first)};
        std::ranges::transform(lanes.firstItem, group.firstItem, lanes.firstItem.begin(), std::plus());
        for (std::uint32_t counter = 0; counter < m_table.counters.size(); ++counter)
            visits += m_table.counters[counter].serves(m_kernel) ? addCounter(counter, lanes, tallies) : 0;
        settleJoints();
    }
    settlePasses();
    settleAtomics();
    return visits;
}

} // namespace kp
