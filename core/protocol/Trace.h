#pragma once

#include "core/data/Array.h"
#include "core/protocol/CheckTable.h"

namespace kp {

// What the instrumenter tells of a traced program, and what the engine brings back from its run. The device's side of
// both is in resources/device/trace.cl.

struct Breakpoint {
    Place place;       ///< without a column
    QString condition; ///< in OpenCL C; empty for none

    bool operator==(const Breakpoint&) const = default;
};

/// An element of one of the pad's buffers or images.
struct PadElement {
    QString memory;
    std::vector<std::uint64_t> at; ///< its index, or its coordinates
};

/// A statement or a condition. They are numbered in the order in which they run if no loop repeats.
struct StepSite {
    Place place;
    int endColumn = 0; ///< after its last character; 0 if that is on another line
    int function = 0;
    bool setsUpLoop = false; ///< it is the first part of a `for`
};

/// From `first` up to, but not including, `end`.
struct SiteRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    bool contains(std::uint32_t site) const { return first <= site && site < end; }
};

struct TracedVariable {
    enum class Kind : std::uint8_t { Private, Pointer, Image, Local, Global };

    QString name;
    Kind kind = Kind::Private;
    QString typeName;
    /// Nothing if it is not recorded. A pointer is an integer whose type's name ends in a star. For an array that
    /// work-items share, it is the type of an element.
    std::optional<TypePtr> type;
    std::vector<std::uint64_t> dimensions; ///< of such an array, outermost first
    SiteRange scope;
};

/// What must run, so that one work-item does what it does in the whole launch.
enum class Reach : std::uint8_t { Item, Group, Launch };

struct TraceTable {
    std::vector<StepSite> steps;
    std::vector<SiteRange> loops; ///< an outer one comes before its inner ones
    QStringList functions;
    std::vector<Place> functionPlaces;
    std::vector<TracedVariable> variables;
    QMap<QString, Reach> reach; ///< by kernel
};

/// A buffer, an image or local memory that the recorded launch has as an argument.
struct TracedMemory {
    std::uint32_t object = 0;
    TypePtr type; ///< for an image, the type of the pixels that a kernel writes
    bool isLocal = false;
};

struct Trace {
    /// The first words of a recording.
    enum Header {
        UsedWords,
        Capacity,
        Steps,
        MostSteps,
        IsFull,
        SnapshotWordsLeft,
        MayGiveUp,
        GaveUpAtStep, ///< when another work-item was first made to leave a loop, from 1
        LocalId,      ///< three words, as the next
        GroupId = LocalId + 3,
        HeaderWords = 16
    };
    /// The lowest four bits of a record's first word; the others have its number. From Value on, a record goes on with
    /// a size, an offset of two words, and that many bytes in pieces of four words.
    enum class Record : std::uint8_t {
        Step,
        Enter,
        Leave,
        Forget, ///< a variable is declared without a value
        Mark,
        Barrier,
        Value,
        Pointer,  ///< the offset is the object that it points into; the bytes are its address and that of the object
        Snapshot, ///< of local memory, after a Barrier
        Fault     ///< the offset is its key in the log; the bytes are its two numbers and four more words
    };
    /// A breakpoint's mark comes before its step, and the others come within theirs.
    enum Mark { WroteElement, MadeNan, FirstBreakpoint };
    /// The number of a value is an object, or this and the index of a variable.
    static constexpr std::uint32_t firstVariable = 1 << 11;

    /// The one that was recorded, or that a search has found.
    std::optional<ItemOfRun> item;
    Extent global;
    WorkItem offset{};

    // Of a search for a writer.
    PadElement element; ///< by its index, and by the name that it had in that launch
    bool hasOtherWriters = false;

    // Of a recording.
    std::vector<CheckedObject> objects;
    std::vector<TracedMemory> memories;
    Array words;
    /// A kernel on a CPU records straight into the helper's shared memory, where the words outlast a crash.
    bool isInSharedMemory = false;
};

} // namespace kp
