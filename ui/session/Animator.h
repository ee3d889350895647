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
    void setPointer(const QPointF& position, bool isDown);
    /// "frame 120 · 2.0 s · 60 fps"; empty before the first frame.
    QString readOut() const;

signals:
    void changed();

private:
    void submit();
    void onFinished(const Outcome& outcome, bool wasRun, Cause cause);
    void rewind();

    Workbench& m_workbench;
    Animation m_next;
    std::optional<Animation> m_running;
    std::optional<Animation> m_shown;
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
