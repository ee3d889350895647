#pragma once

#include <QProcess>

namespace kp::test {

/// A real sshd on loopback, whose PATH has this build. While it lives, KERNELPAD_SSH knows it as "gpubox", as
/// "stranger" with a key that it refuses, and as "unknown" without its host key.
class FarMachine {
public:
    FarMachine();
    FarMachine(const FarMachine&) = delete;
    ~FarMachine();

    /// From the next link on, the bytes in both directions are counted.
    void countTraffic() const;
    qint64 takeBytesSent() const { return takeCount("sent"); }
    qint64 takeBytesReceived() const { return takeCount("received"); }
    /// From the next link on, this shell script stands in for `kernelpad`. An empty one brings the real one back.
    void replaceKernelpad(const QByteArray& script) const;
    /// All that it runs for its clients.
    QList<qint64> processes() const;
    /// Ends the sessions as a broken network would.
    void dropLinks() const;

private:
    qint64 takeCount(const QString& name) const;

    QString m_folder;
    QProcess m_daemon;
};

} // namespace kp::test
