#pragma once

#include "core/jobs/pads/Guesses.h"
#include "core/jobs/pads/PadEdits.h"
#include "ui/editor/Document.h"
#include "ui/session/Scheduler.h"

namespace kp {

/// Work on the active pad, done on the job thread. It is given the pad with its launch guessed, if need be.
using PadWork = std::function<Outcome(Runner&, const Task&, const JobControl&)>;

/// Keeps a pad that was never saved in step with its program.
class GuessFollower {
public:
    struct Worked {
        Outcome outcome;
        QString padText; ///< as it was run, which for a guess may differ from what was sent
        bool isAllGuessed = false;
    };

    /// How far the pad may be changed before this work; nothing for a pad that is the user's own.
    std::optional<AllowedChange> allowedFor(const Document& pad, Scheduler::Work work, Cause cause, std::uint64_t edits,
                                            bool hasResult);
    /// On the job thread: builds, makes the pad fit the program, and does the work, which is null for a build alone.
    /// Only what the user has asked for may supply what the program lacks, or try a guess.
    Worked followAndWork(Runner& runner, Task task, std::optional<AllowedChange> allowed, bool isAsked,
                         const PadWork& work, const JobControl& control);
    /// Puts the fitted text into the pad's tab, unless the user has changed that since it had `sentText`.
    void apply(Document& pad, const QString& sentText, const Worked& worked);
    /// Whether the present edit of the pad is that, and so needs no work of its own.
    bool isApplying() const { return m_isApplying; }

private:
    Guesses::Lessons m_lessons; // the job thread's
    std::uint64_t m_editsOfLastFrame = 0;
    bool m_isApplying = false;
};

} // namespace kp
