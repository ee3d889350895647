#include "core/jobs/profile/Hints.h"

#include "core/protocol/MemoryModel.h"

#include <map>

namespace kp {
namespace {

using Kind = Hint::Kind;
using SiteKind = ProfileSite::Kind;

// What a hint must promise, as a share of its launch's cost and of the pad's.
constexpr double leastShareOfLaunch = 0.1;
constexpr double leastShareOfPad = 0.02;
/// What idle lanes must waste: in all, or where another order within the group would fill them. Each sum over a group
/// ends with few active lanes, and no order helps that.
constexpr double leastIdleShare = 0.5;
constexpr double leastScatteredShare = 0.15;
/// About what a large GPU does in the microseconds that it takes to start a launch.
constexpr double launchCost = 300'000;
constexpr std::uint64_t manyRuns = 50;
constexpr double fewGroups = 16;

/// Places that have one cause. The costliest of them speaks for all.
class Causes {
public:
    void add(const QString& cause, const Hint& hint) { m_hints[hint.kindName() + cause].push_back(hint); }

    std::vector<Hint> hints() const
    {
        std::vector<Hint> joined;
        for (const auto& [cause, alike] : m_hints) {
            Hint hint = std::ranges::max(alike, {}, &Hint::saving);
            hint.saving = 0;
            for (const Hint& each : alike)
                hint.saving += each.saving;
            if (alike.size() > 1)
                hint.message += phrase(" The same holds at %1.", counted(alike.size() - 1, "more place"));
            joined.push_back(hint);
        }
        return joined;
    }

private:
    std::map<QString, std::vector<Hint>> m_hints;
};

QString distanceText(const ProfiledAccess& access)
{
    const auto stride = access.stride();
    if (!stride)
        return "neighbouring work-items are at scattered addresses";
    const std::vector<std::int64_t>& offsets = access.sample.offsets;
    const bool isEachLanes =
        offsets.size() > 1 && offsets[0] != SampleRequest::inactive && offsets[1] - offsets[0] == *stride;
    return phrase("%1 are %2 bytes apart", isEachLanes ? "neighbouring work-items" : "the lanes' addresses",
                  amountText(static_cast<double>(std::abs(*stride))));
}

bool isUncoalesced(const ProfiledAccess& access)
{
    const Counts& counts = access.counts;
    if (access.counter.space != MemorySpace::Global || access.sectors() - access.idealSectors() < 3.5 ||
        isTableLookUp(access))
        return false;
    // The other accesses of its block may use the rest of its sectors, as with the members of a struct.
    return counts.jointSectors >= 1.9 * counts.jointIdealSectors || counts.sectors >= 7.5 * counts.idealSectors;
}

QString uncoalescedMessage(const ProfiledAccess& access)
{
    const std::int64_t stride = std::abs(access.stride().value_or(0));
    const char* wayOut =
        stride == 0 ? "Order the data or the work so that neighbours use nearby elements."
        : std::cmp_equal(stride, access.object.elementBytes)
            ? "Keep each member in a buffer of its own."
            : "Let get_global_id(0) run along the elements that lie side by side, or pass a tile through local memory.";
    return phrase("this %1 touches %2 sectors where %3 would do: %4. %5", access.title(), amountText(access.sectors()),
                  amountText(access.idealSectors()), distanceText(access), wayOut);
}

QString bankMessage(const ProfiledAccess& access)
{
    const std::vector<std::uint64_t>& sizes = access.object.dimensions;
    const auto stride = static_cast<std::uint64_t>(std::abs(access.stride().value_or(0)));
    const QString wayOut =
        sizes.size() > 1 && stride == sizes.back() * access.object.elementBytes
            ? phrase("Pad its rows from %1 to %2 elements.", sizes.back(), sizes.back() + 1)
            : "Let neighbours use neighbouring elements, or pad the array so that their distance is an odd number of "
              "elements.";
    return phrase("this %1 takes %2 turns where 1 would do, as lanes meet in one of the %3 banks: %4. %5",
                  access.title(), amountText(access.bankWays()), bankCount, distanceText(access), wayOut);
}

void addAccessHints(const LaunchCosts& costs, Causes& causes)
{
    for (const ProfiledAccess& access : costs.accesses) {
        const Counts& counts = access.counts;
        const auto add = [&](Kind kind, const QString& message) {
            causes.add(access.title(), {kind, access.place, message, access.cost - leastCostOf(access)});
        };
        if (access.counter.kind == Counter::Kind::Atomic) {
            if (access.counter.space == MemorySpace::Global && counts.repeatedAtomics >= 0.3 * counts.visits)
                add(Kind::AtomicContention,
                    phrase("this %1 runs %2 times, and %3 of those go to an address that the same group changes "
                           "anyway, so they wait in line. Combine them in local memory, and let each group make one "
                           "atomic for each address.",
                           access.title(), amountText(counts.visits),
                           percentText(counts.repeatedAtomics / counts.visits)));
        } else if (isUncoalesced(access)) {
            add(Kind::Uncoalesced, uncoalescedMessage(access));
        } else if (access.bankWays() >= (access.stride() ? 1.9 : 6)) { // random addresses give about 3.5
            add(Kind::BankConflict, bankMessage(access));
        }
    }
}

/// The branch, or else the most frequent call, through which work-items come to the site.
const ProfileSite* wayTo(const ProfileSite& site, const LaunchCosts& costs)
{
    if (site.branch != ProfileSite::none)
        return &costs.table.sites[site.branch];
    const ProfileSite* call = nullptr;
    for (const ProfileSite& other : costs.table.sites) {
        if (other.callee == site.function &&
            costs.countsOf(other).requests > (call ? costs.countsOf(*call).requests : 0))
            call = &other;
    }
    return call;
}

void addDivergenceHints(const LaunchCosts& costs, Causes& causes)
{
    const auto shareAt = [&](const ProfileSite& site) {
        const Counts& counts = costs.countsOf(site);
        return counts.presentLanes > 0 ? counts.visits / counts.presentLanes : 1;
    };
    struct Behind {
        double cost = 0;
        double used = 0;   ///< the part with active lanes
        double packed = 0; ///< what it would be with the active work-items of each group side by side
    };
    std::map<const ProfileSite*, Behind> led;
    for (std::size_t index = 0; index < costs.bySite.size(); ++index) {
        const ProfileSite* site = &costs.table.sites[index];
        const double share = shareAt(*site);
        // Idle lanes fetch nothing from global memory.
        const bool isGlobal = site->kind == SiteKind::Access && costs.countsOf(*site).bankWays == 0;
        if (share > 0.6 || isGlobal || costs.bySite[index] == 0)
            continue;
        const ProfileSite* blamed = nullptr;
        double steepest = 1;
        for (int depth = 0; depth < 100; ++depth) { // OpenCL has no recursion, but not every compiler refuses it
            const ProfileSite* way = wayTo(*site, costs);
            if (!way)
                break;
            if (way->kind != SiteKind::Call && shareAt(*site) / shareAt(*way) < steepest) {
                steepest = shareAt(*site) / shareAt(*way);
                blamed = way;
            }
            site = way;
        }
        if (blamed) {
            const Counts& counts = costs.countsOf(costs.table.sites[index]);
            led[blamed].cost += costs.bySite[index];
            led[blamed].used += costs.bySite[index] * share;
            led[blamed].packed += costs.bySite[index] * counts.perRequest(counts.packedRequests);
        }
    }
    for (const auto& [branch, sums] : led) {
        const auto [cost, used, packed] = sums;
        if (cost - used < leastIdleShare * costs.launch.cost && cost - packed < leastScatteredShare * costs.launch.cost)
            continue;
        const char* format =
            branch->kind == SiteKind::Loop
                ? "only %1 of the lanes are active in this loop, which has %2 of the launch's cost: the others wait "
                  "for "
                  "the neighbour with the most passes. Give neighbouring work-items about the same amount of work."
                : "only %1 of the lanes are active behind this branch, where %2 of the launch's cost lies: the others "
                  "wait. Arrange the work so that neighbouring work-items take the same way.";
        if (packed > 0.9 * cost)
            format = "only %1 of the lanes are active here, for %2 of the launch's cost: a few work-items do this work "
                     "while the rest of their group waits. Share it out among all of them.";
        causes.add(toText(branch->place),
                   {Kind::Divergence, branch->place,
                    phrase(format, percentText(used / cost), percentText(cost / costs.launch.cost)), cost - used});
    }
}

void addDoubleHints(const LaunchCosts& costs, Causes& causes)
{
    // Whoever stores doubles means to compute with them.
    const bool storesDoubles =
        std::ranges::any_of(costs.accesses, [](const ProfiledAccess& access) { return access.object.hasDoubles; });
    for (const ProfileSite& site : costs.table.sites) {
        const Counts& counts = costs.countsOf(site);
        const bool isStray = site.work.strayDoubleFlops > 0;
        const double flops = isStray ? site.work.strayDoubleFlops : site.work.doubleFlops;
        if (storesDoubles || flops * counts.visits == 0)
            continue;
        const char* format =
            isStray
                ? "%1 operations here are in double precision only because a constant is a double, and most GPUs "
                  "take 16 to 64 times as long for those. Write constants with an f, as in 0.5f or M_PI_F."
                : "%1 operations here are in double precision although the buffers hold none, and most GPUs take 16 "
                  "to 64 times as long for those. Use float if its 7 digits are enough.";
        causes.add(isStray ? "stray" : "declared",
                   {Kind::DoublePrecision, site.place, phrase(format, amountText(flops * counts.visits)),
                    counts.requests * arithmeticCost({.doubleFlops = flops})});
    }
}

void addLaunchHints(const LaunchCosts& costs, const LaunchSpec& spec, Causes& causes)
{
    const ProfiledLaunch& launch = costs.launch;
    const LaunchProfile& seen = launch.counted;
    const auto runs = static_cast<double>(seen.runs);
    const double items = static_cast<double>(seen.items) / runs;
    const double groups = static_cast<double>(seen.groups) / runs;
    const double used = items / groups / (std::ceil(items / groups / costs.lanes) * costs.lanes);
    if (seen.runs >= manyRuns && launch.cost / runs < launchCost) {
        causes.add({},
                   {Kind::LaunchOverhead, spec.place,
                    phrase("the launch '%1' runs %2 times with only %3 work-items and %4 of memory traffic each, so "
                           "starting it takes longer than its work. Move the loop into the kernel, or do more in "
                           "each launch; Bench gives the time by the clock.",
                           launch.name, amountText(runs), amountText(items),
                           bytesText(std::llround((launch.bytesRead + launch.bytesWritten) / runs))),
                    runs * launchCost});
    } else if (used <= 0.5 && groups >= fewGroups) {
        const QString cause =
            seen.isLocalAssumed
                ? phrase("the global size %1 of the launch '%2' divides into groups of only %3", seen.global,
                         launch.name, counted(seen.local.count(), "work-item"))
                : phrase("the launch '%1' has groups of %2", launch.name, counted(seen.local.count(), "work-item"));
        causes.add({}, {Kind::GroupSize, (seen.isLocalAssumed || !spec.local ? spec.global : spec.local).place,
                        phrase("%1, which leaves %2 of the %3 lanes idle. Use a local size that is a multiple of %3, "
                               "round the global size up to it, and test the id in the kernel.",
                               cause, percentText(1 - used), costs.lanes),
                        launch.cost * (1 - used)});
    } else if (groups < fewGroups && launch.cost / runs >= launchCost) {
        causes.add({}, {Kind::GroupSize, spec.global.place,
                        phrase("the launch '%1' has only %2 for much work, and a group keeps to one of up to a hundred "
                               "and more compute units. Spread the work over some hundred groups.",
                               launch.name, counted(std::llround(groups), "group")),
                        launch.cost * (1 - groups / fewGroups)});
    }
}

} // namespace

std::vector<Hint> hintsFor(const std::vector<LaunchCosts>& launches, const Pad& pad)
{
    double padCost = 0;
    for (const LaunchCosts& costs : launches)
        padCost += costs.launch.cost;
    std::vector<Hint> hints;
    for (const LaunchCosts& costs : launches) {
        Causes causes;
        addAccessHints(costs, causes);
        addDivergenceHints(costs, causes);
        addDoubleHints(costs, causes);
        addLaunchHints(costs, pad.launches[costs.launch.index], causes);
        for (const Hint& hint : causes.hints()) {
            // The model's price for a double is far below that of a desktop's GPU.
            const double promise = hint.saving * (hint.kind == Kind::DoublePrecision ? 4 : 1);
            if (promise < std::max(leastShareOfLaunch * costs.launch.cost, leastShareOfPad * padCost))
                continue;
            const auto isSame = [&](const Hint& other) { return other.kind == hint.kind && other.place == hint.place; };
            if (const auto known = std::ranges::find_if(hints, isSame); known != hints.end())
                known->saving += hint.saving;
            else
                hints.push_back(hint);
        }
    }
    std::ranges::stable_sort(hints, std::greater(), &Hint::saving);
    return hints;
}

} // namespace kp
