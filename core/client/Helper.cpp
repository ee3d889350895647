#include "core/client/Helper.h"

#include "core/protocol/Wire.h"

#include <QCoreApplication>

namespace kp {

using namespace std::chrono_literals;

void Capture::add(const QByteArray& bytes)
{
    const qsizetype kept = std::min(bytes.size(), maxBytes - m_bytes.size());
    m_bytes.append(bytes.constData(), kept);
    m_droppedBytes += bytes.size() - kept;
}

QString Capture::take()
{
    QString text = QString::fromUtf8(m_bytes);
    if (m_droppedBytes > 0)
        text += phrase("\n[Cut off after %1; at least another %2 were printed.]\n", bytesText(maxBytes),
                       bytesText(m_droppedBytes));
    *this = {};
    return text;
}

Helper::Helper(const QString& name, const QString& folder, const QProcessEnvironment& environment)
    : m_process(QCoreApplication::applicationDirPath() + '/' + name, folder, environment)
{
}

bool Helper::collect(std::chrono::milliseconds time)
{
    QByteArray printed;
    QByteArray complaints;
    const bool isReadable = m_process.wait(time, printed, complaints);
    output.add(printed);
    errors.add(complaints);
    return isReadable;
}

bool Helper::isAlive()
{
    if (!m_hasEnded && collect(0ms)) // an idle helper sends nothing, so this is the end of its socket
        end();
    return !m_hasEnded;
}

void Helper::end()
{
    m_process.end();
    m_hasEnded = true;
}

Reply Helper::exchange(const Request& request, const Waiting& waiting)
{
    output = errors = {};
    m_process.restartOutput();
    activity.clear();
    const auto giveUp = [&](Status status, const QString& what) {
        m_hasEnded = true;
        const QString cause = m_process.end();
        collect(0ms);
        const QString when = activity.isEmpty() ? QString() : " while " + activity;
        return Failure{status, what + when + (status == Status::Crashed ? phrase(" (%1)", cause) : QString())};
    };

    bool isConnected = m_process.channel().send(encode(request));
    while (isConnected) {
        if (waiting.stop.stop_requested())
            return giveUp(Status::Stopped, "stopped");
        if (waiting.deadline.hasExpired())
            return giveUp(Status::TimedOut, "timed out");
        if (!collect(20ms))
            continue;
        isConnected = m_process.channel().receiveSome();
        while (const auto message = m_process.channel().take()) {
            Reply reply;
            try {
                reply = decodeReply(*message, m_process.memory());
            } catch (...) {
                end();
                throw;
            }
            if (!std::holds_alternative<Activity>(reply)) {
                m_process.memory().trim();
                collect(0ms); // all that it printed was written before it replied
                return reply;
            }
            activity = std::get<Activity>(reply).text;
            waiting.announce(activity);
        }
    }
    return giveUp(Status::Crashed, "crashed");
}

} // namespace kp
