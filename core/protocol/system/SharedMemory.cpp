#include "core/protocol/system/SharedMemory.h"

#include "core/data/Phrase.h"
#include "core/data/Scan.h"

#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr std::uint64_t keptSharedBytes = 256 << 20;

} // namespace

std::uint64_t physicalMemoryBytes()
{
    static const std::uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return bytes;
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

std::byte* SharedMemory::reserveToFill(std::uint64_t size)
{
    const bool isFresh = size > m_mappedBytes || size > keptSharedBytes;
    std::byte* room = reserve(size);
    if (isFresh)
        madvise(room, size, MADV_POPULATE_WRITE);
    return room;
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
    const std::uint64_t held = sizeBytes();
    if (offset > held || to.size() > held - offset)
        return false;
    // The pages that the file keeps are copied twice as fast through a mapping.
    const bool isKept =
        !to.empty() && offset + to.size() <= keptSharedBytes && (held <= 2 * keptSharedBytes || !isLastUse);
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
            if (size > 0 && isLastUse)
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

} // namespace kp
