#include "core/jobs/profile/ProfileReport.h"

#include <map>

namespace kp {

QString ProfiledAccess::title() const
{
    return phrase("%1 %2", counter.kind == Counter::Kind::Atomic ? "atomic on" : direction() + " of", object.name);
}

QString ProfiledAccess::spaceName() const
{
    return std::array{"private", "global", "constant", "local", "image", "generic"}[static_cast<int>(counter.space)];
}

std::optional<std::int64_t> ProfiledAccess::stride() const
{
    std::map<std::int64_t, int> distances;
    int pairs = 0;
    std::int64_t last = SampleRequest::inactive;
    for (const std::int64_t offset : sample.offsets) {
        if (offset == SampleRequest::inactive)
            continue;
        if (last != SampleRequest::inactive && offset != last) {
            ++distances[offset - last];
            ++pairs;
        }
        last = offset;
    }
    for (const auto& [distance, count] : distances) {
        if (4 * count >= 3 * pairs)
            return distance;
    }
    return std::nullopt;
}

QString Hint::kindName() const
{
    return std::array{"uncoalesced",       "bank_conflict", "divergence",     "double_precision",
                      "atomic_contention", "group_size",    "launch_overhead"}[static_cast<int>(kind)];
}

double ProfileReport::cost() const
{
    double total = 0;
    for (const ProfiledLaunch& launch : launches)
        total += launch.cost;
    return total;
}

QString ProfileReport::textOf(const Hint& hint) const
{
    return (isOnCpu && hint.isAboutGpus() ? "on a GPU, " : "") + hint.message;
}

QString ProfileReport::summary() const
{
    return hints.empty() ? "no hints" : counted(hints.size(), "hint");
}

} // namespace kp
