#pragma once

#include "core/protocol/MemoryModel.h"
#include "core/protocol/Profile.h"

#include <map>

namespace kp {

/// What a work-item has kept of its visits to a counter. resources/device/profile.cl has the same.
struct KeptVisit {
    std::uint32_t visits;
    std::uint32_t rank;
    std::uint64_t address;

    std::uint32_t object() const { return address >> 48; }
    std::int64_t offset() const { return static_cast<std::int64_t>(address << 16 >> 16); }
};

/// Sums of what counters have seen, by counter and object.
class Tallies {
public:
    void add(const Tallies& more, double factor);
    std::vector<Tally> list() const;

private:
    friend class GroupModel;
    using Key = std::pair<std::uint32_t, std::uint32_t>;

    struct Example {
        double weight = 0;
        SampleRequest request;
    };

    struct Sums {
        double visits = 0;
        /// Of the requests that were kept, each as often as the busiest work-item of its slot came there.
        Counts kept;
        // How many requests there were follows from the work-item that came most often among its neighbours: from its
        // visits, and from the share of the kept requests that it took part in.
        double busiestVisits = 0;
        double keptWithBusiest = 0;
        std::map<double, Example> examples; ///< by their cost
    };

    std::map<Key, Sums> m_sums;
};

/// Puts the visits that a group's work-items have kept together into requests, and judges these as a GPU would.
class GroupModel {
public:
    struct Group {
        std::span<const KeptVisit> visits; ///< all slots of one work-item, then those of the next
        Extent size;
        WorkItem firstItem;
    };

    GroupModel(const ProfileTable& table, int kernel, const std::vector<CheckedObject>& objects, int lanes)
        : m_table(table), m_kernel(kernel), m_objects(objects), m_lanes(lanes),
          m_slotsPerItem(table.slotsPerItem(kernel))
    {
    }

    /// Gives the number of the group's visits.
    double add(const Group& group, Tallies& tallies);

private:
    /// The work-items that run in step.
    struct Neighbours {
        std::span<const KeptVisit> visits;
        std::size_t count;
        WorkItem firstItem;
    };

    /// The reads or the writes of one object in one pass through a block.
    struct Joint {
        std::vector<ByteRange> ranges;
        std::vector<std::pair<Counts*, double>> users; ///< with their weights
    };

    /// The request with the highest rank in one slot, over the whole group.
    struct Pass {
        std::uint32_t rank = 0;
        double requests = 0;
        double activeLanes = 0;
        double weight = 0; ///< of all requests that were kept in the slot
    };

    double addCounter(std::uint32_t index, const Neighbours& lanes, Tallies& tallies);
    void addRequest(const Counter& counter, std::uint32_t slot, const KeptVisit& chosen, const SampleRequest& request,
                    double weight, Tallies::Sums& sums);
    void settleJoints();
    void settlePasses();
    void settleAtomics();

    const ProfileTable& m_table;
    int m_kernel;
    const std::vector<CheckedObject>& m_objects;
    std::size_t m_lanes;
    std::size_t m_slotsPerItem;
    std::map<std::array<std::uint32_t, 4>, Joint> m_joints; // of the neighbours in hand
    // Of the group in hand.
    std::map<std::pair<Counts*, std::uint32_t>, Pass> m_passes;
    /// The addresses, and the visits that they stand for.
    std::map<Counts*, std::pair<std::vector<std::int64_t>, double>> m_atomics;
};

} // namespace kp
