#pragma once

#include "core/data/InputError.h"

#include <array>
#include <cstdint>
#include <optional>

namespace kp {

/// A global id, or that of a group.
using WorkItem = std::array<std::uint64_t, 3>;

/// "7", or "(7, 2)".
QString workItemText(const WorkItem& item);
/// "7, 0" for two dimensions.
QString coordinatesText(const WorkItem& coordinates, int dimensions);

/// One work-item of one run of a launch.
struct ItemOfRun {
    WorkItem item{};
    int launch = -1;              ///< its index in the pad; -1 for the first that runs
    std::uint64_t occurrence = 1; ///< which run of that launch, from 1

    bool operator==(const ItemOfRun&) const = default;
};

/// Something that a kernel did wrong.
struct Finding {
    enum class Kind : std::uint8_t {
        OutOfBounds,
        InvalidAccess,
        DataRace,
        BarrierDivergence,
        Uninitialized,
        DivisionByZero,
        Misaligned,
        ImageMisuse,
        SignedOverflow,
        BadConversion
    };
    enum class Access : std::uint8_t { None, Read, Write };

    Kind kind = Kind::OutOfBounds;
    QString message;
    QString buffer; ///< the pad's name, or else the array's in the source
    Place place;
    std::optional<std::int64_t> element;
    std::uint64_t repeats = 1;
    std::optional<ItemOfRun> workItem;
    Access access = Access::None;
    Place otherPlace; ///< the other side of a race, or the branch that decides on a barrier
};

/// As the JSON report has it: "out_of_bounds".
QString kindName(Finding::Kind kind);

} // namespace kp
