#include "core/jobs/profile/LaunchCosts.h"

#include "core/protocol/MemoryModel.h"

#include <numeric>

namespace kp {
namespace {

// In cycles, for one request. They are of the order that today's large GPUs have.
constexpr double instructionCost = 0.25;
constexpr double doubleFlopCost = 4; // from 0.5 on GPUs for servers to 16 on those for desktops
constexpr double cachedSectorCost = 0.25;
constexpr double fetchedSectorCost = 1.75;
constexpr double repeatedAtomicCost = 2;
constexpr std::uint64_t smallTableBytes = 32 << 10;

double costOf(const ProfiledAccess& access, const Counts& counts)
{
    const Counter& counter = access.counter;
    if (counter.space == MemorySpace::Local && access.hasBanks())
        return counts.bankWays * std::max(static_cast<double>(counter.paddedBytes) / bankBytes, 1.0);
    if (!access.hasSectors()) { // a pixel or a copy, taken to be well ordered
        const double sectors = counts.visits * counter.bytes / sectorBytes;
        return sectors * (counter.space == MemorySpace::Local ? cachedSectorCost : fetchedSectorCost);
    }
    const bool isCached = counter.space == MemorySpace::Constant || isTableLookUp(access);
    return counts.sectors * cachedSectorCost + (isCached ? 0 : counts.jointSectors * fetchedSectorCost) +
           counts.repeatedAtomics * repeatedAtomicCost;
}

} // namespace

double arithmeticCost(const Workload& work)
{
    return work.instructions * instructionCost + work.doubleFlops * doubleFlopCost;
}

bool isTableLookUp(const ProfiledAccess& access)
{
    const CheckedObject& object = access.object;
    return !access.counter.isWrite && !access.stride() &&
           std::accumulate(object.dimensions.begin(), object.dimensions.end(), object.elementBytes,
                           std::multiplies()) <= smallTableBytes;
}

double leastCostOf(const ProfiledAccess& access)
{
    Counts least = access.counts;
    least.sectors = least.idealSectors;
    least.jointSectors = least.jointIdealSectors;
    least.bankWays = std::min(least.bankWays, least.requests);
    least.repeatedAtomics = 0;
    return costOf(access, least);
}

LaunchCosts::LaunchCosts(const ProfileTable& sites, const std::vector<CheckedObject>& objects, ProfiledLaunch whole,
                         int laneCount)
    : table(sites), lanes(laneCount), launch(std::move(whole)), byCounter(table.counters.size()),
      bySite(table.sites.size())
{
    std::vector<std::size_t> siteOfCounter(table.counters.size());
    for (std::size_t site = 0; site < table.sites.size(); ++site)
        siteOfCounter[table.sites[site].counter] = site;

    for (const Tally& tally : std::exchange(launch.counted.tallies, {})) {
        byCounter[tally.counter].add(tally.counts);
        const std::size_t site = siteOfCounter[tally.counter];
        ProfiledAccess access{table.sites[site].place,
                              table.counters[tally.counter],
                              objects[tally.object],
                              tally.counts,
                              0,
                              launch.index,
                              tally.object,
                              tally.sample};
        Counter& counter = access.counter;
        if (counter.space == MemorySpace::Generic)
            counter.space = access.object.space;
        if (counter.kind == Counter::Kind::Block || counter.space == MemorySpace::Private)
            continue;
        if (counter.kind == Counter::Kind::Pixel)
            counter.bytes = access.object.pixelBytes;
        access.cost = costOf(access, access.counts);
        bySite[site] += access.cost;
        if (counter.space == MemorySpace::Global || counter.space == MemorySpace::Image) {
            const double bytes = access.counts.visits * counter.bytes;
            launch.bytesRead += !counter.isWrite || counter.kind == Counter::Kind::Atomic ? bytes : 0;
            launch.bytesWritten += counter.isWrite ? bytes : 0;
        }
        launch.objects[access.object.name] = tally.object;
        accesses.push_back(access);
    }
    for (std::size_t index = 0; index < table.sites.size(); ++index) {
        const ProfileSite& site = table.sites[index];
        bySite[index] += countsOf(site).requests * arithmeticCost(site.work);
        launch.flops += countsOf(site).visits * site.work.flops;
        launch.cost += bySite[index];
    }
}

} // namespace kp
