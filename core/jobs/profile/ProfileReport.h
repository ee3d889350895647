#pragma once

#include "core/client/Snapshot.h"
#include "core/protocol/Profile.h"

namespace kp {

// A cost is an estimate, in the cycles of one compute unit of a model GPU. It is for ranking, and is shown only as a
// share.

struct ProfiledLine {
    Place place; ///< without a column
    QString text;
    double executions = 0;  ///< of its most frequent statement, over all work-items
    double activeShare = 0; ///< of the lanes, there
    double flops = 0;
    double cost = 0;
};

/// The reads or the writes of one object at one place.
struct ProfiledAccess {
    Place place;
    Counter counter; ///< with the object's space for a generic pointer, and its bytes for a pixel
    CheckedObject object;
    Counts counts;
    double cost = 0;
    // Of the launch in which it costs most.
    std::uint32_t launch = 0;
    std::uint32_t objectNumber = 0;
    SampleRequest sample;

    bool hasSectors() const { return counts.sectors > 0; }
    bool hasBanks() const { return counts.bankWays > 0; }
    double sectors() const { return counts.perRequest(counts.sectors); }
    double idealSectors() const { return counts.perRequest(counts.idealSectors); }
    double bankWays() const { return counts.perRequest(counts.bankWays); }
    QString direction() const { return counter.isWrite ? "write" : "read"; }
    /// "write of out", "atomic on bins".
    QString title() const;
    QString spaceName() const;
    /// The distance in bytes that nearly all active lanes of the sample keep from the last other address, if there is
    /// one.
    std::optional<std::int64_t> stride() const;
};

struct ProfiledLaunch {
    QString name;
    std::uint32_t index = 0;              ///< in the pad
    LaunchProfile counted;                ///< without its tallies
    QMap<QString, std::uint32_t> objects; ///< the numbers of those that it has touched
    /// Of global memory and images, as the source asks for them.
    double bytesRead = 0;
    double bytesWritten = 0;
    double flops = 0;
    double cost = 0;

    bool isSampled() const { return counted.countedGroups < counted.groups; }
};

struct Hint {
    enum class Kind {
        Uncoalesced,
        BankConflict,
        Divergence,
        DoublePrecision,
        AtomicContention,
        GroupSize,
        LaunchOverhead,
    };

    Kind kind;
    Place place;
    QString message; ///< with its numbers and a way out
    double saving = 0;

    /// "bank_conflict"
    QString kindName() const;
    /// The others hold for a CPU too.
    bool isAboutGpus() const { return kind != Kind::AtomicContention && kind != Kind::LaunchOverhead; }
};

struct ProfileReport {
    int lanes = 0;
    bool isOnCpu = false;
    std::vector<ProfiledLine> lines; ///< in the order of the source, as the accesses are
    std::vector<ProfiledAccess> accesses;
    std::vector<ProfiledLaunch> launches; ///< those that ran, references aside
    std::vector<Hint> hints;              ///< the costliest first
    QStringList notes;                    ///< sentences on how far the figures hold
    QStringList files;                    ///< the sources first
    FileTexts texts;

    double cost() const;
    double shareOf(double part) const { return cost() > 0 ? part / cost() : 0; }
    double activeShareOf(const Counts& counts) const { return counts.perRequest(counts.visits) / lanes; }
    /// With a mark if it is about GPUs and the device is a CPU.
    QString textOf(const Hint& hint) const;
    /// "2 hints", "no hints".
    QString summary() const;
};

} // namespace kp
