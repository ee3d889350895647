#pragma once

#include "core/protocol/Finding.h"

#include <QMap>
#include <QStringList>

#include <span>
#include <vector>

namespace kp {

// What the instrumenter tells of a checked program, and what the engine brings back from its run. The device's side
// of both is in resources/device/state.cl.

/// A place in the source that can report a fault.
struct CheckSite {
    Place place;
    Finding::Access access = Finding::Access::None;
    /// The function that is called, the type that is converted to, "+ in int", or why an unset value may be harmless.
    QString detail;
    Place related; ///< the branch that decides on a barrier
};

enum class MemorySpace : std::uint8_t { Private, Global, Constant, Local, Image, Generic };

/// A variable, a buffer or an image that a pointer can come from.
struct CheckedObject {
    QString name;
    std::uint64_t elementBytes = 1;
    std::vector<std::uint64_t> dimensions; ///< of an array, outermost first; of an image, its width first
    QString imageFormat;
    int variable = -1; ///< its index in the TraceTable, if there is one
    MemorySpace space = MemorySpace::Private;
    std::uint64_t pixelBytes = 0;
    bool hasDoubles = false; ///< for a buffer

    bool operator==(const CheckedObject&) const = default;
};

struct CheckTable {
    static constexpr std::size_t mostSites = (1 << 17) - 1;
    static constexpr int nullObject = 0;
    static constexpr int unknownObject = 1;
    /// The bits that tell a kernel of a sampler.
    static constexpr int samplerFlags(bool isNormalized, bool isLinear, bool hasNoAddressing)
    {
        return (isNormalized ? 1 : 0) | (isLinear ? 2 : 0) | (hasNoAddressing ? 4 : 0);
    }

    std::vector<CheckSite> sites;            ///< a site's number is its index and 1
    std::vector<CheckedObject> objects;      ///< the first two stand for no object
    QMap<QString, std::uint64_t> localCells; ///< by kernel: the shadow memory of a group's local variables
    QStringList gaps;                        ///< sentences on what is not checked
    std::uint64_t logRecords = 0;
    /// The smallest piece of memory that a cast or a union gives access to, up to 8 bytes.
    std::uint64_t finestBytes = 8;
    bool mayDropConst = false;
    /// It has locks, fences or barriers for sub-groups, whose order the search for races does not follow.
    bool ordersByAtomics = false;
    bool ordersSubGroups = false;

    /// Gives its index, which equal objects share. Throws InputError if there are too many.
    int addObject(const CheckedObject& object);
};

/// The first time that a site reported one kind of fault for one object, and how often it did.
struct Fault {
    enum class Kind : std::uint8_t {
        Outside,        ///< `first` is the offset in bytes, and `second` the object's size
        BadIndex,       ///< the index, and the length of an array within the object
        Misaligned,     ///< the offset, and the alignment
        Forbidden,      ///< the offset
        DivisionByZero, ///< the operands
        OutsideImage,   ///< `other` has the coordinates
        WrongChannels,
        WrongSampler,   ///< whether the coordinates are integers, and the sampler's flags
        SignedOverflow, ///< the operands
        BadConversion,  ///< the bits of the value as a float
        Race,           ///< the offset, and the other site; `other` is the other work-item, or else -1
        Uninitialized,  ///< the offset
        Divergence,     ///< `other` is the group, as for those below
        DifferentCopies,
        CopyNotAwaited,
        NothingToAwait,
    };
    /// A flood is not counted further, as that would take far longer than the kernel.
    static constexpr std::uint64_t mostCounted = 1'000'000;

    Kind kind = Kind::Outside;
    std::uint32_t site = 0;
    std::uint32_t object = 0;
    std::uint32_t launch = 0;     ///< its index in the pad
    std::uint64_t occurrence = 1; ///< which run of that launch
    std::uint64_t order = 0;      ///< how many launches had run before
    std::uint64_t count = 0;
    WorkItem item{};
    std::int64_t first = 0;
    std::int64_t second = 0;
    std::array<std::int64_t, 3> other{};
    std::uint8_t isAcrossGroups = 0;

    /// With the kind, the site and the object of its key in the log. `payload` has its two numbers and four more words.
    static Fault of(std::uint32_t key, std::span<const std::uint32_t, 8> payload);
};

struct FaultReport {
    std::vector<Fault> faults;
    std::vector<CheckedObject> objects; ///< those of the table, and then the pad's
    QStringList gaps;
};

} // namespace kp
