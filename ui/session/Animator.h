#pragma once

#include "ui/session/Workbench.h"

namespace kp {

/// Runs the active pad frame after frame, at most 60 a second.
class Animator : public QObject {
    Q_OBJECT

public:
    /// `needs` gives the buffers that someone looks at; no others are read back while it plays.
    Animator(Workbench& workbench, std::function<std::optional<QStringList>()> needs);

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
    void onFinished(const Outcome& outcome, bool wasRun, Workbench::Cause cause);
    void rewind();

    Workbench& m_workbench;
    std::function<std::optional<QStringList>()> m_needs;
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
