#include "core/protocol/Profile.h"

namespace kp {

Workload& Workload::operator+=(const Workload& more)
{
    flops += more.flops;
    doubleFlops += more.doubleFlops;
    strayDoubleFlops += more.strayDoubleFlops;
    instructions += more.instructions;
    return *this;
}

std::uint64_t ProfileTable::slotsPerItem(int kernel) const
{
    std::uint64_t count = 1;
    for (const Counter& counter : counters)
        count = std::max<std::uint64_t>(count, counter.serves(kernel) ? counter.firstSlot + counter.slotCount : 0);
    return count;
}

void Counts::add(const Counts& more, double factor)
{
    for (const auto sum : {&Counts::visits, &Counts::requests, &Counts::packedRequests, &Counts::presentLanes,
                           &Counts::sectors, &Counts::idealSectors, &Counts::jointSectors, &Counts::jointIdealSectors,
                           &Counts::bankWays, &Counts::repeatedAtomics})
        this->*sum += more.*sum * factor;
}

} // namespace kp
