#pragma once

#include "core/data/Search.h"
#include "core/data/Statistics.h"
#include "core/protocol/RunResult.h"

namespace kp {

/// What a viewer shows of one buffer or image.
struct Contents {
    QString name;
    Array array;
    /// A byte for each element, 0 where it has no value: it was never written, or its work-item never got there.
    Array presence;
    QString absence; ///< "never written"
    Extent workGroup;
    bool isLaterFrame = false; ///< of an animation

    /// What it is compared with; null for nothing. It has as many elements and leaves.
    Array other;
    QString title = "got"; ///< beside the other
    QString otherTitle;
    Tolerance tolerance = exactly;

    // For the table's searches; null where there is none.
    Array before;
    Array expected;
    Tolerance expectedTolerance;

    /// "(1, 0.5), expected (1, 0.25)"
    QString describe(std::uint64_t index) const;
};

/// What takes a pass over the contents, and so comes later.
struct Analysis {
    std::vector<Statistics> statistics; ///< per leaf
    Distance distance;

    static Analysis of(const Contents& contents, const std::stop_token& stop);
};

/// The results that a viewer can choose from.
struct Results {
    std::shared_ptr<const RunResult> present;
    std::shared_ptr<const RunResult> previous;
    int preferredCheck = -1;

    /// Null if there is none.
    const MemoryResult* memory(const QString& name) const;
    /// The check that gives the expected contents: the preferred one, else one that failed, else any.
    const CheckResult* checkOf(const QString& name) const;
    /// One of the `versions`, or another buffer's name. Null if there is none.
    Array version(const QString& name, const QString& which) const;
};

namespace versions {
// With a space, unlike a buffer's name.
inline const QString result = "The result";
inline const QString initial = "Before the run";
inline const QString previous = "Previous run";
inline const QString expected = "As expected";
} // namespace versions

/// Another way to read the same bytes. What is left empty stays as it is.
struct Reading {
    TypePtr type;
    std::uint64_t width = 0;

    /// Bytes that fill no whole element or row are left out. Null if that leaves nothing.
    Array applyTo(const Array& array) const;
};

bool areComparable(const Array& first, const Array& second);
std::uint64_t countAbsent(const Array& presence);
Contents contentsOf(const Results& results, const QString& name, const QString& version, const QString& against,
                    const Reading& reading);

} // namespace kp
