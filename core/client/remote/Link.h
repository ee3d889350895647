#pragma once

#include "core/client/Transport.h"
#include "core/protocol/Wire.h"
#include "core/protocol/system/ChildProcess.h"

#include <QElapsedTimer>

namespace kp {

/// The client's end of one connection to a far machine. It keeps the heartbeat, and passes Stop on. After it has
/// thrown a Failure, it is of no more use.
class Link {
public:
    /// Connects, and checks the far side's version.
    Link(QString host, const JobControl& control);

    /// Between calls.
    bool isAlive();
    void beginCall(const ToFarSide& call, const JobControl& control);
    void send(const ToFarSide& message);
    /// Whether the present call has been told to stop, which this does if the user has asked for it.
    bool isCancelled();
    /// The next message other than a heartbeat. The bytes of its arrays are still to come.
    FromFarSide receive(std::vector<PlacedArray>& arrays);
    Failure damaged() const;

private:
    void awaitGreeting(const JobControl& control);
    /// Takes in what arrives within that time. False if the link has ended.
    bool listen(std::chrono::milliseconds time);
    /// Throws if the far side has been silent for too long, or does not stop when it is told to.
    void requirePatience();
    Failure lost(const QString& cause);

    QString m_host;
    ChildProcess m_ssh;
    QByteArray m_said; // by ssh, on standard error
    QElapsedTimer m_sinceHeard;
    QElapsedTimer m_sinceSpoken;
    std::stop_token m_stop;
    std::optional<QDeadlineTimer> m_stopGrace;
    bool m_isCancelled = false;
};

} // namespace kp
