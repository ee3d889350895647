#pragma once

#include "ui/session/Workbench.h"

namespace kp {

/// Runs the active pad frame after frame, at most 60 a second. While it plays, only what is looked at is read back.
class Animator : public QObject {
    Q_OBJECT

public:
    explicit Animator(Workbench& workbench);

    bool isPlaying() const { return m_isPlaying; }
    /// Pausing runs one more frame, with all buffers and the checks.
    void setPlaying(bool plays);
    void step();
    void restart();
    /// Pauses at that position. Kept data has to go through all frames before it, so for that the position is a frame;
    /// else it is a time, in sixtieths of a second.
    void seek(std::int64_t position);
    /// Of the shown frame; -1 before the first.
    std::int64_t position() const;
    bool isSeeking() const { return m_sought || (m_running && !m_isPlaying); }
    void setKeepsData(bool keeps) { m_keepsData = keeps; }
    void setPointer(const QPointF& position, bool isDown);
    /// "frame 120 · 2.0 s · 60 fps"; empty before the first frame.
    QString readOut() const;

signals:
    void changed();

private:
    void submit();
    void aimAtSought(RunOptions& options);
    void onFinished(const Outcome& outcome, bool wasRun, Cause cause);
    void rewind();

    Workbench& m_workbench;
    Animation m_next;
    std::optional<Animation> m_running;
    std::optional<Animation> m_shown;
    std::optional<std::int64_t> m_sought;
    bool m_keepsData = false;
    bool m_isPlaying = false;
    bool m_owesStep = false;
    bool m_wasPressed = false; // since the last frame, so that a short click is not lost
    QElapsedTimer m_clock;
    qint64 m_lastSubmitNs = -1;
    qint64 m_dueNs = 0;
    std::deque<qint64> m_arrivalsNs; // of the last second
    QTimer m_pace;
};

} // namespace kp
