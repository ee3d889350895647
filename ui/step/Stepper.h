#pragma once

#include "core/client/trace/Stepping.h"
#include "core/jobs/debug/Debug.h"
#include "ui/session/Workbench.h"
#include "ui/step/Breakpoints.h"

namespace kp {

/// The recording that the user steps through, the position in it, and the ways to get one.
class Stepper : public QObject {
    Q_OBJECT

public:
    static constexpr std::uint32_t mostSteps = 2'000'000;

    Stepper(Workbench& workbench, Breakpoints& breakpoints);

    /// Null if there is none.
    const Recording* recording() const { return m_debugged.outcome.recording.get(); }
    const QStringList& warnings() const { return m_debugged.warnings; }
    /// Whether the text has changed since it was made.
    bool isOld() const { return recording() && m_edits != m_workbench.results().edits(); }
    bool canStep() const { return recording() && !isOld(); }
    std::size_t position() const { return m_position; }
    /// The call whose variables are shown, from 0 for the innermost.
    std::size_t frame() const { return m_frame; }
    /// The step that is under way in that call. Nothing if the recording has none.
    std::optional<std::size_t> shownStep() const;
    /// The variables that can be named there.
    std::vector<int> shownVariables() const;
    /// Where the shown step's line is in the text as it is now.
    std::function<Place()> presentLine;

    // These record a work-item, as a tool with progress and Stop.
    void debugItem(const ItemOfRun& item);
    /// Of the shown result. For a watched value, it is the work-item that computed it.
    void debugElement(const QString& memory, std::uint64_t index);
    void debugFinding(const Finding& finding);
    void findFirstNan();
    /// Another work-item of the same launch, at the same place.
    void switchTo(const WorkItem& item);
    /// The work-item before or after this one, with x counting fastest.
    void switchToNeighbour(Direction direction);
    void end();

    void goTo(std::size_t position);
    void showFrame(std::size_t frame);
    /// To the next breakpoint, or the end. Without a recording, it finds the first work-item that meets one.
    void resume(Direction direction);
    void runTo(const Place& line, Direction direction);

signals:
    /// There is another recording, or none, or it has become old. `moved` follows.
    void recordingChanged();
    void moved();
    /// Why a command has done nothing.
    void refused(const QString& reason);

private:
    /// Chooses the first position, on the job thread. It may add warnings.
    using Arrival = std::function<std::size_t(Debugged&)>;

    RunOptions optionsFor(TracedRun mode) const;
    /// For the present work-item, with the present conditions.
    RunOptions optionsForRepeat() const;
    std::vector<Breakpoint> conditionalBreakpoints() const;
    void record(const RunOptions& options, const Arrival& arrive);
    void debugWatched(const WatchReport& watch, const QString& memory, std::uint64_t index);
    void recordAgainAfterEdit();

    Workbench& m_workbench;
    Breakpoints& m_breakpoints;
    Debugged m_debugged;
    std::uint64_t m_edits = 0;
    bool m_wasOld = false;
    std::size_t m_position = 0;
    std::size_t m_frame = 0;
};

} // namespace kp
