#include "ui/session/Animator.h"

namespace kp {
namespace {

constexpr qint64 secondNs = 1'000'000'000;
constexpr qint64 frameNs = secondNs / 60;

} // namespace

Animator::Animator(Workbench& workbench) : m_workbench(workbench)
{
    m_clock.start();
    m_pace.setSingleShot(true);
    m_pace.setTimerType(Qt::PreciseTimer);
    connect(&m_pace, &QTimer::timeout, this, &Animator::submit);
    connect(&workbench, &Workbench::finished, this, &Animator::onFinished);
    connect(&workbench, &Workbench::editsSettled, this, [this] {
        if (m_isPlaying && !m_pace.isActive())
            submit();
    });

    connect(&workbench, &Workbench::interrupted, this, &Animator::rewind);
    workbench.repeatsFrame = [this] {
        const bool repeats = position() > 0 && !m_keepsData;
        if (repeats)
            seek(position());
        return repeats;
    };
}

void Animator::rewind()
{
    m_isPlaying = m_owesStep = false;
    m_next = {};
    m_running.reset();
    m_shown.reset();
    m_sought.reset();
    m_pace.stop();
    m_workbench.setAnimating(false);
    emit changed();
}

void Animator::setPlaying(bool plays)
{
    if (plays == m_isPlaying)
        return;
    m_isPlaying = plays;
    m_owesStep = !plays;
    m_lastSubmitNs = -1;
    m_arrivalsNs.clear();
    m_workbench.setAnimating(plays);
    submit();
    emit changed();
}

void Animator::step()
{
    setPlaying(false);
    m_owesStep = !m_running || m_owesStep;
    submit();
}

void Animator::restart()
{
    m_next.frame = 0;
    m_sought.reset();
    m_lastSubmitNs = -1;
    if (m_running)
        m_running->frame = -1; // the next one follows this
    m_owesStep = !m_isPlaying;
    submit();
}

void Animator::seek(std::int64_t position)
{
    m_sought = position;
    m_owesStep = true;
    m_isPlaying ? setPlaying(false) : submit();
}

std::int64_t Animator::position() const
{
    return !m_shown ? -1 : m_keepsData ? m_shown->frame : std::llround(m_shown->timeSeconds * 60);
}

void Animator::aimAtSought(RunOptions& options)
{
    if (!m_shown && !m_keepsData && *m_sought > 0) { // an engine starts an animation only at its first frame
        m_owesStep = true;
        return;
    }
    const std::int64_t sought = *std::exchange(m_sought, std::nullopt);
    if (!m_keepsData || sought < m_next.frame) {
        options.animation.frame = m_keepsData ? 0 : sought;
        options.animation.timeSeconds = static_cast<double>(options.animation.frame) / 60;
    }
    options.frames = static_cast<int>(sought - options.animation.frame + 1);
    m_running->frame = sought;
    m_running->timeSeconds = options.animation.timeSeconds + (options.frames - 1) / 60.0;
}

void Animator::setPointer(const QPointF& position, bool isDown)
{
    m_next.mouseX = position.x();
    m_next.mouseY = position.y();
    m_next.isMouseDown = isDown;
    m_wasPressed |= isDown;
}

void Animator::submit()
{
    if (m_running || !(m_isPlaying || m_owesStep))
        return;
    m_pace.stop();
    m_owesStep = false;
    const qint64 now = m_clock.nsecsElapsed();
    // Time passes by the clock while it plays, but does not jump over a build.
    const qint64 passedNs = m_isPlaying && m_lastSubmitNs >= 0 ? std::min(now - m_lastSubmitNs, secondNs / 4) : frameNs;
    m_lastSubmitNs = now;
    m_dueNs = std::max(m_dueNs + frameNs, now);
    m_running = m_next;
    m_running->timeSeconds = m_next.frame == 0 ? 0 : m_next.timeSeconds + static_cast<double>(passedNs) / secondNs;
    m_running->isMouseDown |= std::exchange(m_wasPressed, false);
    RunOptions options = m_workbench.shownRunOptions();
    options.animation = *m_running;
    if (m_sought)
        aimAtSought(options);
    options.runsChecks = !m_isPlaying;
    if (m_isPlaying)
        options.wanted = m_workbench.lookedAt();
    m_workbench.runFrame(options);
}

void Animator::onFinished(const Outcome& outcome, bool, Cause cause)
{
    if (cause != Cause::Frame || !m_running)
        return;
    const Animation ran = *std::exchange(m_running, std::nullopt);
    if (outcome.status == Status::BuildFailed || outcome.status == Status::BadInput)
        return; // it goes on after the next edit
    if (outcome.status != Status::Ok && outcome.status != Status::CheckFailed)
        return rewind(); // the engine has ended, and what it kept with it
    m_shown = ran.frame < 0 ? m_shown : ran;
    m_next.frame = ran.frame + 1;
    m_next.timeSeconds = ran.timeSeconds;

    const qint64 now = m_clock.nsecsElapsed();
    m_arrivalsNs.push_back(now);
    while (m_arrivalsNs.size() > 2 && now - m_arrivalsNs.front() > secondNs)
        m_arrivalsNs.pop_front();
    if (m_isPlaying && m_dueNs - now > 1'000'000)
        m_pace.start(static_cast<int>((m_dueNs - now) / 1'000'000));
    else
        submit();
    emit changed();
}

QString Animator::readOut() const
{
    if (!m_shown)
        return {};
    QString text = phrase("frame %1 · %2 s", m_shown->frame, QString::number(m_shown->timeSeconds, 'f', 2));
    if (m_isPlaying && m_arrivalsNs.size() > 1) {
        const double rate = static_cast<double>(secondNs * (m_arrivalsNs.size() - 1)) /
                            static_cast<double>(m_arrivalsNs.back() - m_arrivalsNs.front());
        text += phrase(" · %1 fps", QString::number(rate, 'f', rate < 10 ? 1 : 0));
    }
    return text;
}

} // namespace kp
