#include "core/protocol/system/ChildProcess.h"

#include "core/protocol/Status.h"

#include <QDeadlineTimer>
#include <QFile>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr int helperSocket = 3;
constexpr int helperMemory = 4;
constexpr off_t maxOutputBytes = 1 << 30;

/// Moved above the numbers that a child's descriptors get, so that setting one up cannot close another.
Descriptor highDescriptor(int number, const char* what)
{
    const Descriptor low(number);
    Descriptor high(number < 0 ? -1 : fcntl(number, F_DUPFD_CLOEXEC, helperMemory + 1));
    if (high.number() < 0)
        failWithErrno(what);
    return high;
}

/// Gives the end to write to.
Descriptor openPipe(Descriptor& readEnd)
{
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        failWithErrno("make a pipe");
    readEnd = highDescriptor(ends[0], "make a pipe");
    fcntl(readEnd.number(), F_SETFL, O_NONBLOCK);
    return highDescriptor(ends[1], "make a pipe");
}

/// What is there now, but not without end, so that a kernel that prints for ever can be stopped.
void drain(Descriptor& pipe, QByteArray& into)
{
    std::array<char, 65536> block;
    for (int round = 0; round < 64 && pipe.number() >= 0; ++round) {
        const ssize_t size = read(pipe.number(), block.data(), block.size());
        if (size == 0)
            pipe = Descriptor();
        if (size <= 0)
            return;
        into.append(block.data(), size);
    }
}

/// A file, since a pipe mixes the long writes of several threads, and so would cut the lines of PoCL's printf. It
/// cannot grow, which bounds an endless printer whose reader is suspended.
Descriptor openOutputFile()
{
    Descriptor file =
        highDescriptor(memfd_create("kernelpad-output", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make shared memory");
    if (ftruncate(file.number(), maxOutputBytes) != 0 || fcntl(file.number(), F_ADD_SEALS, F_SEAL_GROW) != 0)
        failWithErrno("make shared memory");
    return file;
}

/// Strings as exec takes them.
struct CStrings {
    explicit CStrings(const QStringList& texts)
    {
        for (const QString& text : texts)
            pointers.push_back(bytes.emplace_back(text.toLocal8Bit()).data());
        pointers.push_back(nullptr);
    }

    std::vector<QByteArray> bytes;
    std::vector<char*> pointers;
};

} // namespace

ChildProcess::ChildProcess(const QString& program, const QString& folder, const QProcessEnvironment& environment)
    : m_memory(highDescriptor(memfd_create("kernelpad-results", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make shared memory"))
{
    fcntl(m_memory.m_file.number(), F_ADD_SEALS, F_SEAL_SHRINK); // or reading the mapping could crash the client

    const Descriptor socket = openChannel();
    const Descriptor nothing = highDescriptor(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null");
    m_output = openOutputFile();
    const Descriptor errors = openPipe(m_errors);
    spawn({program, folder}, folder, environment, {&nothing, &m_output, &errors, &socket, &m_memory.m_file});
}

ChildProcess::ChildProcess(const QStringList& command)
{
    const Descriptor socket = openChannel();
    const Descriptor errors = openPipe(m_errors);
    spawn(command, {}, QProcessEnvironment::systemEnvironment(), {&socket, &socket, &errors});
}

Descriptor ChildProcess::openChannel()
{
    std::array sockets{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data());
    m_channel = Channel(highDescriptor(sockets[0], "make a socket"));
    return highDescriptor(sockets[1], "make a socket");
}

void ChildProcess::spawn(const QStringList& command, const QString& folder, const QProcessEnvironment& environment,
                         const std::vector<const Descriptor*>& numbered)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < std::ssize(numbered); ++number)
        posix_spawn_file_actions_adddup2(&actions, numbered[number]->number(), number);
    if (!folder.isEmpty())
        posix_spawn_file_actions_addchdir_np(&actions, QFile::encodeName(folder).constData());
    // A group of its own, so that the linker that PoCL starts is killed with it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const CStrings arguments(command);
    const CStrings variables(environment.toStringList());
    const int code = posix_spawn(&m_id, arguments.pointers.front(), &actions, &attributes, arguments.pointers.data(),
                                 variables.pointers.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0)
        failWithErrno("start " + command.front(), code);
}

std::optional<int> ChildProcess::waitForExit(std::chrono::milliseconds time) const
{
    for (const QDeadlineTimer end(time); m_id != 0 && !end.hasExpired(); poll(nullptr, 0, 5)) {
        siginfo_t state{};
        if (waitid(P_PID, m_id, &state, WEXITED | WNOHANG | WNOWAIT) == 0 && state.si_pid != 0)
            return state.si_code == CLD_EXITED ? std::optional(state.si_status) : std::nullopt;
    }
    return std::nullopt;
}

bool ChildProcess::wait(std::chrono::milliseconds time, QByteArray& output, QByteArray& errors)
{
    std::array<pollfd, 2> watched{{{m_channel.descriptor(), POLLIN}, {m_errors.number(), POLLIN}}};
    poll(watched.data(), watched.size(), static_cast<int>(time.count()));
    // Both processes have the same position in the file.
    if (const off_t written = lseek(m_output.number(), 0, SEEK_CUR); written > m_outputRead) {
        output.resize(written - m_outputRead);
        output.resize(std::max<ssize_t>(pread(m_output.number(), output.data(), output.size(), m_outputRead), 0));
        fallocate(m_output.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, written);
        m_outputRead = written;
    }
    drain(m_errors, errors);
    return watched[0].revents != 0;
}

void ChildProcess::restartOutput()
{
    m_outputRead = lseek(m_output.number(), 0, SEEK_SET);
}

QString ChildProcess::end()
{
    if (m_id == 0)
        return {};
    // A process that is dying already keeps its own cause.
    kill(-m_id, SIGKILL);
    int status = 0;
    while (waitpid(m_id, &status, 0) < 0 && errno == EINTR) {
    }
    m_id = 0;
    if (!WIFSIGNALED(status))
        return phrase("exit code %1", WEXITSTATUS(status));
    switch (WTERMSIG(status)) {
    case SIGSEGV:
    case SIGBUS:
        return phrase("a bad memory access, SIG%1", sigabbrev_np(WTERMSIG(status)));
    case SIGKILL:
        return "killed, perhaps for lack of memory";
    default:
        return phrase("%1, SIG%2", toText(sigdescr_np(WTERMSIG(status))).toLower(), sigabbrev_np(WTERMSIG(status)));
    }
}

std::optional<HelperEnds> becomeHelper()
{
    struct stat status {};
    if (fstat(helperSocket, &status) != 0 || !S_ISSOCK(status.st_mode) || fcntl(helperMemory, F_GET_SEALS) < 0)
        return std::nullopt;
    fcntl(helperSocket, F_SETFD, FD_CLOEXEC);
    fcntl(helperMemory, F_SETFD, FD_CLOEXEC);
    std::signal(SIGPIPE, SIG_IGN); // it must live to clean up when the client has died
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);

    rlimit addressSpace{};
    if (getrlimit(RLIMIT_AS, &addressSpace) == 0 && addressSpace.rlim_cur == RLIM_INFINITY) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, 256 << 20);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
    return HelperEnds{Descriptor(helperSocket), Descriptor(helperMemory)};
}

} // namespace kp
