#pragma once

#include "core/protocol/Trace.h"

namespace kp {

// What the instrumenter tells of a program that counts its work, and what the engine brings back from its run. The
// device's side of both is in resources/device/profile.cl.

/// Counts how often each work-item gets to one point, and keeps a few of those visits with their addresses.
struct Counter {
    enum class Kind : std::uint8_t {
        Block,  ///< statements that always run together
        Access, ///< a load or a store
        Atomic,
        Copy, ///< an element of an asynchronous copy
        Pixel,
    };

    Kind kind = Kind::Block;
    /// As the source spells it. For a generic pointer, the object tells.
    MemorySpace space = MemorySpace::Generic;
    std::uint8_t isWrite = 0;
    std::uint32_t firstSlot = 0;
    std::uint32_t slotCount = 1; ///< the visits that each work-item keeps
    std::uint32_t bytes = 0;
    std::uint32_t paddedBytes = 0; ///< more than `bytes` for a vector of three
    std::uint32_t block = 0;       ///< equal for the accesses that always run together
    /// The function whose launches alone get here, or -1. Different kernels use the same slots, after the shared ones.
    int kernel = -1;

    bool serves(int function) const { return kernel < 0 || kernel == function; }
};

/// What one execution of a site computes.
struct Workload {
    double flops = 0;
    double doubleFlops = 0;      ///< those of them in double precision
    double strayDoubleFlops = 0; ///< those of these that are double only because a constant is
    double instructions = 0;     ///< a rough count, with integer arithmetic

    Workload& operator+=(const Workload& more);
};

/// A place in the source, with the counter that says how often it ran.
struct ProfileSite {
    enum class Kind : std::uint8_t {
        Statement, ///< also a loop's condition, and its step
        Operand,   ///< of ?:, && or ||
        Branch,    ///< an if, a switch or one of those operators, as the work-items come to it
        Loop,
        Call,
        Access,
    };
    static constexpr int none = -1;

    Kind kind = Kind::Statement;
    Place place;
    int counter = none;
    int branch = none; ///< the earlier site that decides whether a work-item gets here
    int function = 0;
    int callee = none; ///< of a call
    Workload work;
};

struct ProfileTable {
    std::vector<Counter> counters;
    std::vector<ProfileSite> sites;
    QMap<QString, int> kernels; ///< their numbers as functions
    /// Those of which some groups can run without the others and do the same work: they have no global atomics.
    QStringList independentKernels;

    std::uint64_t slotsPerItem(int kernel) const;
};

/// Sums over requests. A request is one visit by the active lanes among some neighbouring work-items of a group.
struct Counts {
    double visits = 0; ///< by single work-items, so also the sum of the active lanes
    double requests = 0;
    double packedRequests = 0; ///< how many would do if the active work-items of each group lay together
    double presentLanes = 0;   ///< those that have a work-item at all
    double sectors = 0;
    double idealSectors = 0; ///< what the same distinct bytes would need side by side
    /// The same two for all reads or all writes of the object in one block, which a cache serves together.
    double jointSectors = 0;
    double jointIdealSectors = 0;
    double bankWays = 0;
    double repeatedAtomics = 0; ///< the visits to an address that the same group has changed before

    void add(const Counts& more, double factor = 1);
    /// The mean of one of the sums.
    double perRequest(double sum) const { return requests > 0 ? sum / requests : 0; }
};

/// The request that stands for most of an access's cost.
struct SampleRequest {
    static constexpr std::int64_t inactive = -1;

    WorkItem firstItem{};              ///< the global id of lane 0
    std::vector<std::int64_t> offsets; ///< in bytes from the object's start, for each lane that has a work-item
};

/// What one counter has seen of one object in one launch. A block has the null object.
struct Tally {
    std::uint32_t counter = 0;
    std::uint32_t object = 0;
    Counts counts;
    SampleRequest sample;
};

/// All runs of one [[launch]], scaled up from the groups that were counted.
struct LaunchProfile {
    std::vector<Tally> tallies;
    // Of its first run.
    Extent global;
    Extent local;
    bool isLocalAssumed = false; ///< the pad leaves it to the driver

    std::uint64_t runs = 0;
    std::uint64_t countedRuns = 0;
    std::uint64_t groups = 0;
    std::uint64_t countedGroups = 0;
    std::uint64_t items = 0;
    double error = 0; ///< the standard error of its total of visits, as a share of that
};

/// Asks which elements of an object one work-item, or its whole group, reads and writes in a launch's first run.
struct TouchQuery {
    std::uint32_t launch = 0;
    std::uint32_t object = 0;
    WorkItem item{};
    std::uint8_t isWholeGroup = 0;
};

struct Profile {
    // The bits of `touches`.
    static constexpr std::uint8_t isRead = 1;
    static constexpr std::uint8_t isWritten = 2;

    std::vector<LaunchProfile> launches; ///< one for each of the pad's
    Array touches;                       ///< a byte for each element, if that was asked for
};

} // namespace kp
