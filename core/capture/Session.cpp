#include "core/capture/Session.h"

#include <chrono>
#include <cstring>
#include <fcntl.h>
#include <memory>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <thread>
#include <unistd.h>

namespace kp::capture {
namespace {

using namespace std::chrono_literals;

/// What is left free on the disk, so that the program can still write its own files.
constexpr std::uint64_t diskReserveBytes = 64 << 20;

const std::string* sharedFolder = nullptr;
Board* sharedBoard = nullptr;
std::atomic<bool> hasGone = false;
std::atomic<bool> isStalled = false;

/// No file stays open: programs close descriptors that they do not know.
class OpenFile {
public:
    OpenFile(const std::string& name, int flags) : m_number(open(sharedPath(name).c_str(), flags | O_CLOEXEC, 0600)) {}
    OpenFile(const OpenFile&) = delete;
    ~OpenFile()
    {
        if (m_number >= 0)
            close(m_number);
    }

    int number() const { return m_number; }
    off_t sizeBytes() const { return lseek(m_number, 0, SEEK_END); }

private:
    int m_number;
};

bool isKernelpadThere()
{
    const OpenFile file(boardFile, O_RDONLY);
    if (file.number() < 0 ? errno == ENOENT : flock(file.number(), LOCK_SH | LOCK_NB) == 0)
        hasGone = true;
    return !hasGone;
}

bool waitUntil(auto isDone, std::chrono::seconds longest)
{
    const auto end = std::chrono::steady_clock::now() + longest;
    while (!isDone()) {
        if (!isKernelpadThere() || std::chrono::steady_clock::now() > end)
            return false;
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

int reserveRoom(int file, std::uint64_t sizeBytes)
{
    rlimit limit{};
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && sizeBytes > limit.rlim_cur)
        return EFBIG; // trying would be a signal too
    struct statvfs disk {};
    if (fstatvfs(file, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < sizeBytes + diskReserveBytes)
        return ENOSPC;
    return posix_fallocate(file, 0, static_cast<off_t>(sizeBytes));
}

} // namespace

bool joinSession()
{
    const char* folder = std::getenv(folderVariable);
    if (!folder)
        return false;
    sharedFolder = new std::string(folder);
    const OpenFile file(boardFile, O_RDWR);
    if (file.sizeBytes() != sizeof(Board) || !isKernelpadThere())
        return false;
    void* mapped = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file.number(), 0);
    if (mapped == MAP_FAILED)
        return false;
    sharedBoard = static_cast<Board*>(mapped);
    ++sharedBoard->processes;
    return true;
}

Board& board()
{
    return *sharedBoard;
}

bool isHeard()
{
    return !hasGone.load(std::memory_order_relaxed);
}

void post(const Record& record)
{
    Board& shared = board();
    const auto hasRoom = [&] {
        const std::uint64_t read = shared.read;
        return shared.written - read < Board::ringSize;
    };
    std::uint64_t position = shared.written;
    do {
        if (!hasRoom() && (isStalled || !waitUntil(hasRoom, 1s))) {
            isStalled = true;
            ++shared.lostRecords;
            return;
        }
    } while (!shared.written.compare_exchange_weak(position, position + 1));
    isStalled.store(false, std::memory_order_relaxed);
    Board::Cell& cell = shared.ring[position % Board::ringSize];
    cell.record = record;
    cell.sequence.store(position + 1, std::memory_order_release);
}

std::uint32_t kernelIndexOf(const std::string& name)
{
    const std::uint64_t hash = std::hash<std::string>()(name) | 1;
    for (std::uint32_t step = 0; step < Board::mostKernels; ++step) {
        const auto index = static_cast<std::uint32_t>((hash / 2 + step) % Board::mostKernels);
        Board::Kernel& kernel = board().kernels[index];
        if (std::uint64_t found = 0; kernel.hash.compare_exchange_strong(found, hash) || found == hash) {
            name.copy(kernel.name.data(), kernel.name.size() - 1); // by each, as the first may not have got that far
            return index;
        }
    }
    return Board::mostKernels;
}

std::string sharedPath(const std::string& name)
{
    return *sharedFolder + '/' + name;
}

std::optional<std::string> readShared(const std::string& name)
{
    const OpenFile file(name, O_RDONLY);
    if (file.number() < 0)
        return std::nullopt;
    std::string bytes(file.sizeBytes(), '\0');
    if (pread(file.number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
        return std::nullopt;
    return bytes;
}

void waitForRemoval(const std::string& name)
{
    waitUntil([path = sharedPath(name)] { return access(path.c_str(), F_OK) != 0; }, 60s);
}

MappedFile::MappedFile(const std::string& name, std::uint64_t sizeBytes) : m_sizeBytes(sizeBytes)
{
    if (!isKernelpadThere()) {
        m_error = ESRCH;
        return;
    }
    if (const std::size_t slash = name.find('/'); slash != std::string::npos)
        mkdir(sharedPath(name.substr(0, slash)).c_str(), 0700);
    unlink(sharedPath(name).c_str()); // an earlier one may still be mapped
    const OpenFile file(name, O_RDWR | O_CREAT | O_EXCL);
    m_error = file.number() < 0 ? errno : sizeBytes > 0 ? reserveRoom(file.number(), sizeBytes) : 0;
    if (m_error == 0 && sizeBytes > 0) {
        void* mapped = mmap(nullptr, sizeBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
        if (mapped == MAP_FAILED)
            m_error = errno;
        else
            m_data = static_cast<char*>(mapped);
    }
    if (m_error != 0)
        unlink(sharedPath(name).c_str());
}

MappedFile::~MappedFile()
{
    if (m_data)
        munmap(m_data, m_sizeBytes);
}

int writeShared(const std::string& name, std::string_view bytes)
{
    const MappedFile file(name, bytes.size());
    if (file.data())
        bytes.copy(file.data(), bytes.size());
    return file.error();
}

} // namespace kp::capture
