#pragma once

#include "core/protocol/Messages.h"
#include "core/protocol/System.h"

#include <QDeadlineTimer>

#include <stop_token>

namespace kp {

/// How long to wait for a reply, and whom to tell of progress.
struct Waiting {
    std::stop_token stop;
    QDeadlineTimer deadline = QDeadlineTimer(QDeadlineTimer::Forever);
    std::function<void(const QString& activity)> onActivity;

    void announce(const QString& activity) const
    {
        if (onActivity)
            onActivity(activity);
    }
};

/// What a helper printed. Past the limit the rest is dropped, and a last line says so.
class Capture {
public:
    static constexpr qsizetype maxBytes = 64 << 20;

    void add(const QByteArray& bytes);
    /// Empties it.
    QString take();

private:
    QByteArray m_bytes;
    std::uint64_t m_droppedBytes = 0;
};

/// An engine or analyzer process. Its calls block, so the window makes them on a JobThread.
class Helper {
public:
    /// `name` is that of a program beside this one.
    Helper(const QString& name, const QString& folder, const QProcessEnvironment& environment);

    /// Throws the helper's own Failure, or one for a crash, a time-out or Stop. Those three end the process.
    template <class Answer>
    Answer ask(const Request& request, const Waiting& waiting)
    {
        Reply reply = exchange(request, waiting);
        if (auto* answer = std::get_if<Answer>(&reply))
            return std::move(*answer);
        throw std::holds_alternative<Failure>(reply)
            ? std::get<Failure>(reply)
            : Failure{Status::Crashed, "the engine gave a wrong kind of answer"};
    }

    /// Also notices a death between two requests.
    bool isAlive();
    void end();

    /// Since the last request began.
    Capture output;
    Capture errors;
    QString activity; ///< the last that it announced

private:
    Reply exchange(const Request& request, const Waiting& waiting);
    bool collect(std::chrono::milliseconds time);

    ChildProcess m_process;
    bool m_hasEnded = false;
};

} // namespace kp
