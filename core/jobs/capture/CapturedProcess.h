#pragma once

#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>

namespace kp {

/// The program under capture. It goes on if Kernelpad dies, so none of its output passes through a pipe.
class CapturedProcess {
public:
    enum class Output {
        Inherited,
        ToStandardError,
        Collected, ///< in a file. The program then has no terminal, and ending it ends what it has started too
    };

    /// Throws InputError if it cannot be started.
    CapturedProcess(const QStringList& command, const QString& folder, const QProcessEnvironment& environment,
                    Output output, const QString& outputFile);

    /// Whether it has ended, after a short wait.
    bool hasEnded();
    /// Asks it to end after that time, and kills it if it has not done so a while later.
    void endAfter(int milliseconds);
    /// What it has written since the last call, or the end of that.
    QByteArray takeOutput();

    /// As a shell gives it: 128 and the number for a signal.
    int exitCode() const;
    /// "ended with exit code 3"; empty if it has succeeded.
    QString failure() const;

private:
    void send(int signal);

    QProcess m_process;
    QFile m_output;
    qint64 m_id = 0;
    QDeadlineTimer m_nextSignal{QDeadlineTimer::Forever};
    bool m_wasAsked = false;
};

} // namespace kp
