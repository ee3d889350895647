#include "core/jobs/capture/CapturedProcess.h"

#include "core/data/InputError.h"

#include <QFileInfo>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace kp {

CapturedProcess::CapturedProcess(const QStringList& command, const QString& folder,
                                 const QProcessEnvironment& environment, Output output, const QString& outputFile)
{
    if (!folder.isEmpty() && !QFileInfo(folder).isDir())
        throw InputError(phrase("the folder %1 does not exist", folder));
    for (const QString& word : command) {
        if (word.contains(QChar::ReplacementCharacter))
            throw InputError(
                phrase("'%1' is not UTF-8 and cannot be passed on; start the program from a script", word));
    }
    m_process.setWorkingDirectory(folder);
    m_process.setProcessEnvironment(environment);
    if (output == Output::Collected) {
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.setStandardOutputFile(outputFile, QIODevice::Append);
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.setChildProcessModifier([] { setsid(); });
    } else {
        m_process.setProcessChannelMode(QProcess::ForwardedChannels);
        m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
    }
    if (output == Output::ToStandardError)
        m_process.setChildProcessModifier([] { dup2(STDERR_FILENO, STDOUT_FILENO); });
    m_process.start(command.front(), command.mid(1));
    if (!m_process.waitForStarted(-1))
        throw InputError(phrase("cannot start '%1': %2", command.front(), m_process.errorString().section(": ", -1)));
    m_id = m_process.processId();
    m_output.setFileName(outputFile);
    if (output == Output::Collected)
        m_output.open(QIODevice::ReadWrite | QIODevice::Unbuffered);
}

void CapturedProcess::send(int signal)
{
    kill(static_cast<pid_t>(m_output.isOpen() ? -m_id : m_id), signal);
}

bool CapturedProcess::hasEnded()
{
    constexpr int waitMs = 2;
    constexpr int graceMs = 3000;
    if (m_process.state() == QProcess::NotRunning || m_process.waitForFinished(waitMs)) {
        // A shell gives way at once, and its children may not.
        const bool hasSurvivors = m_wasAsked && m_output.isOpen() && kill(static_cast<pid_t>(-m_id), 0) == 0;
        if (hasSurvivors && m_nextSignal.hasExpired())
            send(SIGKILL);
        if (!hasSurvivors || m_nextSignal.hasExpired())
            return true;
        usleep(waitMs * 1000);
    } else if (m_nextSignal.hasExpired()) {
        send(std::exchange(m_wasAsked, true) ? SIGKILL : SIGTERM);
        m_nextSignal.setRemainingTime(graceMs);
    }
    return false;
}

void CapturedProcess::endAfter(int milliseconds)
{
    if (m_nextSignal.isForever())
        m_nextSignal.setRemainingTime(milliseconds);
}

QByteArray CapturedProcess::takeOutput()
{
    constexpr qint64 mostBytes = 1 << 20;
    if (!m_output.isOpen() || m_output.atEnd())
        return {};
    m_output.seek(std::max(m_output.pos(), m_output.size() - mostBytes));
    QByteArray bytes = m_output.read(mostBytes);
    fallocate(m_output.handle(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, m_output.pos());
    return bytes;
}

int CapturedProcess::exitCode() const
{
    return m_process.exitCode() + (m_process.exitStatus() == QProcess::CrashExit ? 128 : 0);
}

QString CapturedProcess::failure() const
{
    if (m_process.exitStatus() == QProcess::CrashExit)
        return phrase("was ended by signal %1 (%2)", m_process.exitCode(), strsignal(m_process.exitCode()));
    return exitCode() == 0 ? QString() : phrase("ended with exit code %1", exitCode());
}

} // namespace kp
