#pragma once

#include "core/jobs/profile/ProfileReport.h"

namespace kp {

/// What the sites of one launch have counted, and what the model makes that cost.
struct LaunchCosts {
    /// The table has the real places, and must outlive this.
    LaunchCosts(const ProfileTable& sites, const std::vector<CheckedObject>& objects, ProfiledLaunch whole,
                int laneCount);

    const ProfileTable& table;
    int lanes;
    ProfiledLaunch launch;
    std::vector<Counts> byCounter;
    std::vector<double> bySite; ///< the cost of each
    std::vector<ProfiledAccess> accesses;

    const Counts& countsOf(const ProfileSite& site) const { return byCounter[site.counter]; }
};

double arithmeticCost(const Workload& work);
/// If neighbouring work-items kept side by side, met in no bank and repeated no atomic.
double leastCostOf(const ProfiledAccess& access);
/// Whether it reads at random in a table so small that the nearest cache keeps all of it.
bool isTableLookUp(const ProfiledAccess& access);

} // namespace kp
