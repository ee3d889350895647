#pragma once

#include "core/client/Transport.h"
#include "core/protocol/system/ChildProcess.h"

namespace kp {

/// What a helper printed. Past the limit the rest is dropped, and a last line says so.
class OutputBuffer {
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

    /// A crash, a time-out or Stop ends the process, and the reply is a Failure.
    Answer ask(const Request& request, const std::vector<Blob>& blobs, const JobControl& control);

    /// Also notices a death between two requests.
    bool isAlive();
    void end();

private:
    Reply awaitReply(Answer& answer, const JobControl& control);
    Failure giveUp(Status status, Answer& answer);
    bool collect(std::chrono::milliseconds time);

    ChildProcess m_process;
    OutputBuffer m_output;
    OutputBuffer m_errors;
    bool m_hasEnded = false;
};

} // namespace kp
