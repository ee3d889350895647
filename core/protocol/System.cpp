#include "core/protocol/System.h"

#include "core/data/Scan.h"
#include "core/protocol/Status.h"

#include <QFile>
#include <QFileInfo>

#include <array>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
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
constexpr std::uint64_t maxMessageBytes = std::uint64_t{1} << 31;
constexpr std::uint64_t keptSharedBytes = 256 << 20;
constexpr off_t maxOutputBytes = 1 << 30;

[[noreturn]] void failWithErrno(const QString& what, int code = errno)
{
    throw Failure{Status::RunFailed, phrase("cannot %1: %2", what, qt_error_string(code))};
}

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

template <class Transfer>
bool transferAll(std::uint64_t size, Transfer transfer)
{
    for (std::uint64_t done = 0; done < size;) {
        const ssize_t step = transfer(done, size - done);
        if (step <= 0 && (step == 0 || errno != EINTR))
            return false;
        done += std::max<ssize_t>(step, 0);
    }
    return true;
}

} // namespace

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

bool Channel::send(const QByteArray& message) const
{
    const std::uint64_t size = message.size();
    const QByteArray framed = QByteArray(reinterpret_cast<const char*>(&size), sizeof size) + message;
    return transferAll(framed.size(), [&](std::uint64_t done, std::uint64_t left) {
        return ::send(descriptor(), framed.constData() + done, left, MSG_NOSIGNAL);
    });
}

bool Channel::receiveSome()
{
    std::array<char, 65536> block;
    const ssize_t size = recv(descriptor(), block.data(), block.size(), 0);
    if (size > 0)
        m_received.append(block.data(), size);
    return (size > 0 || (size < 0 && errno == EINTR)) &&
           static_cast<std::uint64_t>(m_received.size()) < maxMessageBytes;
}

std::optional<QByteArray> Channel::take()
{
    std::uint64_t size = 0;
    constexpr qsizetype header = sizeof size;
    if (m_received.size() < header)
        return std::nullopt;
    std::memcpy(&size, m_received.constData(), header);
    if (static_cast<std::uint64_t>(m_received.size() - header) < size)
        return std::nullopt;
    const QByteArray message = m_received.mid(header, static_cast<qsizetype>(size));
    m_received.remove(0, header + message.size());
    return message;
}

SharedMemory::~SharedMemory()
{
    if (m_mapping)
        munmap(m_mapping, m_mappedBytes);
}

std::uint64_t SharedMemory::sizeBytes() const
{
    struct stat status {};
    return fstat(m_file.number(), &status) == 0 ? status.st_size : 0;
}

void SharedMemory::map(std::uint64_t size, bool forWriting) const
{
    if (size <= m_mappedBytes)
        return;
    if (m_mapping)
        munmap(std::exchange(m_mapping, nullptr), std::exchange(m_mappedBytes, 0));
    void* mapping = size <= sizeBytes() || ftruncate(m_file.number(), static_cast<off_t>(size)) == 0
                        ? mmap(nullptr, size, PROT_READ | (forWriting ? PROT_WRITE : 0), MAP_SHARED, m_file.number(), 0)
                        : MAP_FAILED;
    if (mapping == MAP_FAILED)
        failWithErrno(phrase("get %1 for the results", bytesText(size)));
    m_mapping = static_cast<std::byte*>(mapping);
    m_mappedBytes = size;
}

std::byte* SharedMemory::reserve(std::uint64_t size)
{
    map(size, true);
    m_usedBytes = m_reservedBytes = size;
    return m_mapping;
}

std::uint64_t SharedMemory::place(std::span<const std::byte> bytes)
{
    if (std::less_equal<>()(m_mapping, bytes.data()) && std::less<>()(bytes.data(), m_mapping + m_reservedBytes))
        return bytes.data() - m_mapping;
    const std::uint64_t offset = std::exchange(m_usedBytes, m_usedBytes + bytes.size());
    const auto write = [&](std::uint64_t done, std::uint64_t left) {
        return pwrite(m_file.number(), bytes.data() + done, left, static_cast<off_t>(offset + done));
    };
    if (!transferAll(bytes.size(), write))
        failWithErrno(phrase("get %1 for the results", bytesText(bytes.size())));
    return offset;
}

bool SharedMemory::copyOut(std::uint64_t offset, std::span<std::byte> to, bool isLastUse) const
{
    if (const std::uint64_t held = sizeBytes(); offset > held || to.size() > held - offset)
        return false;
    // The pages that the file keeps are copied twice as fast through a mapping.
    const bool isKept = !to.empty() && offset + to.size() <= keptSharedBytes;
    if (isKept)
        map(offset + to.size(), false);
    const auto copyPart = [&](std::uint64_t first, std::uint64_t end) {
        if (isKept) {
            std::memcpy(to.data() + first, m_mapping + offset + first, end - first);
            return true;
        }
        return transferAll(end - first, [&](std::uint64_t done, std::uint64_t left) {
            const auto at = static_cast<off_t>(offset + first + done);
            const ssize_t size =
                pread(m_file.number(), to.data() + first + done, std::min<std::uint64_t>(left, 8 << 20), at);
            if (size > 0 && isLastUse && to.size() > keptSharedBytes)
                fallocate(m_file.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, at, size);
            return size;
        });
    };
    constexpr std::uint64_t bytesWorthAThread = 2 << 20;
    return std::ranges::all_of(inParallel(to.size(), bytesWorthAThread, copyPart),
                               [](bool isWhole) { return isWhole; });
}

void SharedMemory::trim() const
{
    if (const std::uint64_t size = sizeBytes(); size > keptSharedBytes)
        fallocate(m_file.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, keptSharedBytes,
                  static_cast<off_t>(size - keptSharedBytes));
}

ChildProcess::ChildProcess(const QString& program, const QString& folder, const QProcessEnvironment& environment)
    : m_memory(highDescriptor(memfd_create("kernelpad-results", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make shared memory"))
{
    fcntl(m_memory.m_file.number(), F_ADD_SEALS, F_SEAL_SHRINK); // or reading the mapping could crash the client

    std::array sockets{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data());
    m_channel = Channel(highDescriptor(sockets[0], "make a socket"));
    const Descriptor socket = highDescriptor(sockets[1], "make a socket");
    m_output = openOutputFile();
    const Descriptor errors = openPipe(m_errors);

    QByteArray path = QFile::encodeName(program);
    QByteArray directory = QFile::encodeName(folder);
    std::vector<QByteArray> variables;
    std::vector<char*> pointers;
    for (const QString& variable : environment.toStringList())
        pointers.push_back(variables.emplace_back(variable.toLocal8Bit()).data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, m_output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket.number(), helperSocket);
    posix_spawn_file_actions_adddup2(&actions, m_memory.m_file.number(), helperMemory);
    posix_spawn_file_actions_addchdir_np(&actions, directory.constData());
    // A group of its own, so that the linker that PoCL starts is killed with it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const std::array<char*, 3> arguments{path.data(), directory.data(), nullptr};
    const int code = posix_spawn(&m_id, path.constData(), &actions, &attributes, arguments.data(), pointers.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0)
        failWithErrno("start " + program, code);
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

QString loadDriverLibrary(const QString& library)
{
    void* handle = dlopen(QFile::encodeName(library).constData(), RTLD_LAZY | RTLD_LOCAL);
    link_map* loaded = nullptr;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &loaded) != 0)
        throw Failure{Status::NoDevice, phrase("it cannot be loaded: %1", dlerror())};
    return QFileInfo(QFile::decodeName(loaded->l_name)).canonicalFilePath();
}

} // namespace kp
