#include "core/client/Helper.h"

#include "core/client/Logging.h"
#include "core/protocol/Attempt.h"
#include "core/protocol/Wire.h"

#include <QCoreApplication>
#include <QElapsedTimer>

namespace kp {

using namespace std::chrono_literals;

namespace {

/// Those that a kernel had recorded when its engine ended. Null if they are not whole.
Array recordedWordsIn(const SharedMemory& memory)
{
    std::uint32_t used = 0;
    static_assert(Trace::UsedWords == 0);
    if (!memory.copyOut(0, std::as_writable_bytes(std::span(&used, 1)), false) || used < Trace::HeaderWords ||
        used > memory.sizeBytes() / sizeof used)
        return {};
    Array words(ElementType::of(scalars::uint32), Extent(used));
    return memory.copyOut(0, {words.data(), words.sizeBytes()}, false) ? words : Array();
}

} // namespace

void OutputBuffer::add(const QByteArray& bytes)
{
    const qsizetype kept = std::min(bytes.size(), maxBytes - m_bytes.size());
    m_bytes.append(bytes.constData(), kept);
    m_droppedBytes += bytes.size() - kept;
}

QString OutputBuffer::take()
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
    qCInfo(helperLog).noquote() << "started" << name;
}

bool Helper::collect(std::chrono::milliseconds time)
{
    QByteArray printed;
    QByteArray complaints;
    const bool isReadable = m_process.wait(time, printed, complaints);
    m_output.add(printed);
    m_errors.add(complaints);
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

Failure Helper::giveUp(Status status, Answer& answer)
{
    m_hasEnded = true;
    answer.hasDied = status == Status::Crashed;
    const QString cause = m_process.end();
    if (answer.lastActivity.trace.isInSharedMemory && status != Status::Stopped)
        answer.lastActivity.trace.words = recordedWordsIn(m_process.memory());
    const QString when = answer.lastActivity.text.isEmpty() ? QString() : " while " + answer.lastActivity.text;
    if (answer.hasDied)
        return {status, phrase("crashed%1 (%2)", when, cause)};
    return {status, (status == Status::Stopped ? "stopped" : "timed out") + when};
}

Reply Helper::awaitReply(Answer& answer, const JobControl& control)
{
    for (bool isConnected = true; isConnected;) {
        if (control.stop.stop_requested())
            return giveUp(Status::Stopped, answer);
        if (control.deadline.hasExpired())
            return giveUp(Status::TimedOut, answer);
        if (!collect(20ms))
            continue;
        isConnected = m_process.channel().receiveSome();
        while (const auto message = m_process.channel().take()) {
            Reply reply = decodeReply(*message, m_process.memory());
            if (!std::holds_alternative<Activity>(reply))
                return reply;
            answer.lastActivity = std::get<Activity>(reply);
            control.announce(answer.lastActivity.text);
        }
    }
    return giveUp(Status::Crashed, answer);
}

Answer Helper::ask(const Request& request, const std::vector<Blob>& blobs, const JobControl& control)
{
    QElapsedTimer timer;
    timer.start();
    m_output = m_errors = {};
    m_process.restartOutput();
    const Channel& channel = m_process.channel();
    const bool isSent = std::ranges::all_of(blobs, [&](const Blob& blob) { return channel.sendFile(*blob.file); }) &&
                        channel.send(encode(request));
    Answer answer;
    if (!isSent) {
        answer.reply = giveUp(Status::Crashed, answer);
    } else if (const auto failure = attempt([&] { answer.reply = awaitReply(answer, control); })) {
        end();
        answer.reply = *failure;
    }
    m_process.memory().trim();
    collect(0ms); // all that it printed was written before it replied
    answer.printed = m_output.take();
    answer.errors = m_errors.take();
    const char* kind = std::holds_alternative<RunRequest>(request)     ? "a run"
                       : std::holds_alternative<BuildRequest>(request) ? "a build"
                                                                       : "a question";
    if (const auto* failure = std::get_if<Failure>(&answer.reply)) {
        qCInfo(helperLog).noquote() << phrase("%1 ended as %2 after %3 ms: %4", kind, statusName(failure->status),
                                              timer.elapsed(), failure->message.left(300));
    } else {
        qCDebug(helperLog).noquote() << phrase("%1 took %2 ms", kind, timer.elapsed());
    }
    return answer;
}

} // namespace kp
