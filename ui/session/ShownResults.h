#pragma once

#include "core/client/Outcome.h"

#include <QObject>

namespace kp {

/// The active pad's last program and results, which the panels show, and whether they are those of the present text.
class ShownResults : public QObject {
    Q_OBJECT

public:
    using ResultPtr = std::shared_ptr<const RunResult>;

    // Null if there is none.
    const std::shared_ptr<const ProgramInfo>& program() const { return m_program; }
    const ResultPtr& result() const { return m_result; }
    const ResultPtr& previousResult() const { return m_previous; }

    /// Grows with each change to what would run.
    std::uint64_t edits() const { return m_edits; }
    /// Whether the last outcome is that of the present text.
    bool isOutcomeCurrent() const { return m_editsOfOutcome == m_edits; }
    /// The same for the last run that gave a result.
    bool isResultCurrent() const { return m_editsOfResult == m_edits; }

    void noteEdit();
    void markStale() { emit resultStale(); }
    void clear();
    /// Takes the outcome of work on the text as it was at `edits`.
    void receive(const Outcome& outcome, std::uint64_t edits, bool wasOnlyBuilt, bool wasRun);
    /// Shows a result that a tool has kept, with another one to compare it with.
    void show(ResultPtr result, ResultPtr previous);
    /// If `partial` is still shown, replaces it by the same with more of its contents, or without some watches.
    void complete(const ResultPtr& partial, const ResultPtr& fuller);
    /// Lets go of huge results before a run.
    void makeRoom(bool mayDropResult);

signals:
    void programChanged();
    void resultChanged();
    /// The result is no longer that of the present text.
    void resultStale();
    /// Before the `resultChanged` of `complete`.
    void resultCompleted(const kp::ShownResults::ResultPtr& partial, const kp::ShownResults::ResultPtr& fuller);

private:
    bool isKnown(const ProgramInfo& program) const;

    std::shared_ptr<const ProgramInfo> m_program;
    ResultPtr m_result;
    ResultPtr m_previous;
    std::uint64_t m_edits = 1;
    std::uint64_t m_editsOfOutcome = 0;
    std::uint64_t m_editsOfResult = 0;
};

} // namespace kp
