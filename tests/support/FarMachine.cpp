#include "tests/support/FarMachine.h"

#include "tests/support/Processes.h"
#include "tests/support/Suite.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace kp::test {
namespace {

int freePort()
{
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number(), generic, size) != 0 || getsockname(probe.number(), generic, &size) != 0)
        qFatal("there is no free port on loopback");
    return ntohs(address.sin_port);
}

QList<qint64> descendantsOf(qint64 id)
{
    QList<qint64> all;
    for (const qint64 child : childrenOf(id))
        all += descendantsOf(child) << child;
    return all;
}

} // namespace

FarMachine::FarMachine() : m_folder(absolutePath("far"))
{
    QDir(m_folder).removeRecursively();
    QDir().mkpath(m_folder + "/bin");
    if (getuid() == 0)
        QDir().mkpath("/run/sshd"); // where root's sshd confines itself
    for (const char* key : {"host", "user", "stranger"})
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", m_folder + '/' + key});
    const int port = freePort();
    put("far/sshd_config",
        phrase("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\nPidFile none\nUsePAM no\n"
               "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
               "SetEnv PATH=%1/bin:%3:/usr/bin:/bin XDG_CACHE_HOME=%1/cache POCL_CACHE_DIR=%4 OCL_ICD_VENDORS=%5 "
               "FAR_FOLDER=%1\n",
               m_folder, port, QCoreApplication::applicationDirPath(), QDir::home().filePath(".cache/pocl/kcache"),
               qEnvironmentVariable("OCL_ICD_VENDORS"))
            .toUtf8());
    put("far/known_hosts", "gpubox " + readFile("far/host.pub", 1000));
    put("far/ssh_config",
        phrase("Host stranger\n IdentityFile %1/stranger\nHost gpubox unknown\n IdentityFile %1/user\n"
               "Host unknown\n HostKeyAlias other\nHost nowhere\n Port %3\n"
               "Host *\n HostName 127.0.0.1\n Port %2\n HostKeyAlias gpubox\n UserKnownHostsFile %1/known_hosts\n "
               "IdentitiesOnly yes\n",
               m_folder, port, freePort())
            .toUtf8());
    qputenv("KERNELPAD_SSH", phrase("ssh -F '%1/ssh_config'", m_folder).toUtf8());

    m_daemon.setStandardErrorFile(m_folder + "/log");
    m_daemon.start("/usr/sbin/sshd", {"-D", "-e", "-f", m_folder + "/sshd_config"});
    if (!m_daemon.waitForStarted() ||
        !QTest::qWaitFor([] { return readFile("far/log", 1 << 20).contains("listening"); }, 30'000))
        qFatal("sshd does not start: %s", readFile("far/log", 1 << 20).constData());
}

FarMachine::~FarMachine()
{
    qunsetenv("KERNELPAD_SSH");
    m_daemon.terminate();
    m_daemon.waitForFinished();
}

void FarMachine::replaceKernelpad(const QByteArray& script) const
{
    const QString path = m_folder + "/bin/kernelpad";
    QFile::remove(path);
    if (!script.isEmpty())
        QFile::setPermissions(put(path, "#!/bin/sh\n" + script + '\n'), QFile::ReadOwner | QFile::ExeOwner);
}

void FarMachine::countTraffic() const
{
    replaceKernelpad(phrase("tee -a '%1/sent' | '%2/kernelpad' serve | tee -a '%1/received'", m_folder,
                            QCoreApplication::applicationDirPath())
                         .toUtf8());
}

qint64 FarMachine::takeCount(const QString& name) const
{
    QTest::qWait(50); // tee writes its file after it has passed the bytes on
    QFile file(m_folder + '/' + name);
    const qint64 size = file.size();
    file.resize(0);
    return size;
}

QList<qint64> FarMachine::processes() const
{
    QList<qint64> found;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (processFile(name.toLongLong(), "environ").contains("FAR_FOLDER=" + m_folder.toUtf8()))
            found.append(name.toLongLong());
    }
    return found;
}

void FarMachine::dropLinks() const
{
    const QList<qint64> served = processes();
    for (const qint64 id : descendantsOf(m_daemon.processId())) {
        if (!served.contains(id))
            kill(static_cast<pid_t>(id), SIGKILL);
    }
}

} // namespace kp::test
