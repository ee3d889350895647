#pragma once

#include "core/pad/Pad.h"
#include "core/protocol/Messages.h"

namespace kp {

class SourceMirror;

/// All that one work-item did, with indices into it. A *position* is the moment before the step with that index, and
/// `size()` is the end. A *time* is the index of a record's first word.
class Recording {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Step {
        std::uint32_t site = 0;
        std::uint32_t time = 0;
        std::uint32_t caller = none; ///< the step that has called its function
        std::uint32_t lastEffect = none;
        std::uint32_t depth = 0;
    };
    /// A record that belongs to a step. Those of a function's arguments belong to its first step, and come before it.
    struct Effect {
        std::uint32_t time = 0;
        std::uint32_t step = none;
        std::uint32_t earlier = none; ///< of the same step
    };
    struct Record {
        Trace::Record kind = Trace::Record::Step;
        std::uint32_t number = 0;
        std::uint64_t offset = 0;
        std::span<const std::byte> bytes;
        std::uint64_t end = 0; ///< the time of the next one
    };
    /// All bytes of a variable after some of its changes, so that no value takes long to find.
    struct Checkpoint {
        std::size_t changes = 0;
        std::vector<std::byte> bytes;
        std::vector<bool> isSet;
    };
    struct History {
        std::vector<Effect> changes;
        std::vector<Checkpoint> checkpoints;
    };
    struct Barrier {
        std::uint32_t step = 0;
        std::uint32_t time = 0;
    };

    /// Throws Failure for a trace that cannot be right.
    Recording(Trace trace, const InstrumentReply& about, const Pad& pad, const SourceMirror& mirror);

    const Trace& trace() const { return m_trace; }
    const ItemOfRun& item() const { return *m_trace.item; }
    const QString& launchName() const { return m_launchName; }
    /// With the user's places.
    const TraceTable& table() const { return m_table; }
    const std::vector<CheckSite>& checkSites() const { return m_checkSites; }
    WorkItem localId() const { return threeWordsAt(Trace::LocalId); }
    WorkItem groupId() const { return threeWordsAt(Trace::GroupId); }

    std::size_t size() const { return m_steps.size(); }
    const std::vector<Step>& steps() const { return m_steps; }
    const StepSite& siteOf(std::size_t step) const { return m_table.steps[m_steps[step].site]; }
    std::uint32_t timeAt(std::size_t position) const { return position < size() ? m_steps[position].time : m_end; }
    /// The steps of one site, in their order.
    const std::vector<std::uint32_t>& visitsOf(std::uint32_t site) const { return m_visits[site]; }
    /// The steps that have that Trace::Mark.
    std::vector<std::uint32_t> markedWith(std::uint32_t mark) const;
    const std::vector<Barrier>& barriers() const { return m_barriers; }
    const std::vector<Effect>& faults() const { return m_faults; }

    Record recordAt(std::uint64_t time) const;
    std::vector<Effect> effectsOf(std::size_t step) const;
    /// -1 unless the number of a value's record stands for a variable.
    int variableWith(std::uint32_t number) const;
    const History& historyOf(int variable) const { return m_histories[variable]; }
    /// Changes the bytes of a variable as one of its records says.
    void apply(const Effect& change, Checkpoint& state) const;
    /// The addresses of the launch's buffers, by their objects.
    const std::map<std::uint32_t, std::uint64_t>& addresses() const { return m_addresses; }

    /// Whether the work-item went on after the last step.
    bool isCut() const { return word(Trace::IsFull) != 0; }
    std::uint32_t mostSteps() const { return word(Trace::MostSteps); }
    /// Sentences on what it lacks, or where it could mislead.
    QStringList warnings() const;

private:
    std::uint32_t word(std::uint64_t index) const;
    WorkItem threeWordsAt(std::uint64_t index) const { return {word(index), word(index + 1), word(index + 2)}; }
    void readRecords();
    void addEffect(std::uint32_t time, std::uint32_t step);
    void addChange(const Record& record, const Effect& effect);
    void addCheckpoints();

    Trace m_trace;
    QString m_launchName;
    TraceTable m_table;
    std::vector<CheckSite> m_checkSites;

    std::uint32_t m_end = Trace::HeaderWords;
    std::vector<Step> m_steps;
    std::vector<Effect> m_effects;
    std::vector<std::vector<std::uint32_t>> m_visits;
    std::vector<History> m_histories; // by variable
    std::map<std::uint32_t, std::vector<std::uint32_t>> m_marks;
    std::vector<Barrier> m_barriers;
    std::vector<Effect> m_faults;
    std::map<std::uint32_t, std::uint64_t> m_addresses;
    std::uint32_t m_firstLostStore = none;
};

} // namespace kp
