#include "core/client/remote/Link.h"

#include "core/client/Logging.h"
#include "core/client/remote/Ssh.h"

namespace kp {
namespace {

using namespace std::chrono_literals;

constexpr auto connectTime = 40s;
/// After that, dropping the link is the quicker way to stop.
constexpr auto stopGrace = 2s;
constexpr auto pollTime = 20ms;
constexpr qsizetype longestBannerBytes = 1 << 20;
constexpr qsizetype keptErrorBytes = 4096;

} // namespace

Link::Link(QString host, const JobControl& control) : m_host(std::move(host)), m_ssh(sshCommand(m_host))
{
    control.announce("connecting to " + m_host);
    awaitGreeting(control);
}

bool Link::listen(std::chrono::milliseconds time)
{
    QByteArray unused;
    const bool isReadable = m_ssh.wait(time, unused, m_said);
    m_said = m_said.right(keptErrorBytes);
    if (isReadable)
        m_sinceHeard.start();
    return !isReadable || m_ssh.channel().receiveSome();
}

void Link::awaitGreeting(const JobControl& control)
{
    const QDeadlineTimer end(connectTime);
    while (listen(pollTime)) {
        // What the far side's login scripts print comes before it.
        while (const std::optional<QByteArray> line = m_ssh.channel().takeLine()) {
            const qsizetype at = line->indexOf(greeting);
            if (at < 0)
                continue;
            const QByteArray version = line->mid(at + greeting.size()).left(40);
            if (version == protocolVersion())
                return;
            throw Failure{Status::NoDevice,
                          phrase("%1 has Kernelpad %2, and this is %3; install the same version on both", m_host,
                                 QString(version), QString(protocolVersion()))};
        }
        if (control.stop.stop_requested())
            throw Failure{Status::Stopped, "stopped"};
        if (end.hasExpired() || m_ssh.channel().receivedBytes() > longestBannerBytes)
            throw Failure{Status::NoDevice,
                          phrase("Kernelpad on %1 does not answer; check that 'ssh %1 kernelpad --version' "
                                 "works in a terminal",
                                 m_host)};
    }
    const std::optional<int> exitCode = m_ssh.waitForExit(1s);
    listen(0ms);
    throw Failure{Status::NoDevice, sshFailureMessage(m_host, exitCode, QString::fromUtf8(m_said))};
}

Failure Link::lost(const QString& cause)
{
    qCInfo(linkLog).noquote() << m_host << cause;
    m_ssh.waitForExit(100ms);
    listen(0ms);
    const QString said = QString::fromUtf8(m_said).trimmed().section('\n', -1).simplified();
    return {Status::NoDevice,
            phrase("the link to %1 was lost (%2); the next run connects again", m_host, said.isEmpty() ? cause : said)};
}

Failure Link::damaged() const
{
    return {
        Status::RunFailed,
        phrase("%1 sent a reply that cannot be right, so the link was closed; the next run connects again", m_host)};
}

bool Link::isAlive()
{
    // Heartbeats have piled up in the meantime.
    for (qsizetype before = -1;
         std::exchange(before, m_ssh.channel().receivedBytes()) != m_ssh.channel().receivedBytes();) {
        if (!listen(0ms) || before > longestBannerBytes)
            return false;
    }
    return true;
}

void Link::requirePatience()
{
    if (m_stop.stop_requested() && !m_stopGrace)
        m_stopGrace.emplace(stopGrace);
    if (m_stopGrace && m_stopGrace->hasExpired())
        throw Failure{Status::Stopped, "stopped"};
    if (m_sinceHeard.hasExpired(std::chrono::milliseconds(Heartbeat::longestSilence).count()))
        throw lost(phrase("nothing has come for %1 s", Heartbeat::longestSilence.count()));
}

void Link::beginCall(const ToFarSide& call, const JobControl& control)
{
    m_stop = control.stop;
    m_stopGrace.reset();
    m_isCancelled = false;
    m_sinceHeard.start();
    send(call);
}

void Link::send(const ToFarSide& message)
{
    const bool isSent = m_ssh.channel().send(encode(message), [this] {
        const bool isOpen = listen(0ms);
        requirePatience();
        return isOpen;
    });
    if (!isSent)
        throw lost("it was closed");
    m_sinceSpoken.start();
}

bool Link::isCancelled()
{
    if (m_stop.stop_requested() && !std::exchange(m_isCancelled, true))
        send(Cancel{});
    return m_isCancelled;
}

FromFarSide Link::receive(std::vector<PlacedArray>& arrays)
{
    while (true) {
        isCancelled();
        if (m_sinceSpoken.hasExpired(std::chrono::milliseconds(Heartbeat::interval).count()))
            send(Heartbeat{});
        try {
            while (const std::optional<QByteArray> bytes = m_ssh.channel().take()) {
                auto message = decode<FromFarSide>(*bytes, &arrays, physicalMemoryBytes());
                if (!std::holds_alternative<Heartbeat>(message))
                    return message;
            }
        } catch (const Failure&) {
            throw damaged();
        }
        if (!listen(pollTime))
            throw lost("it was closed");
        requirePatience();
    }
}

} // namespace kp
