#pragma once

#include "core/protocol/system/Descriptor.h"

#include <cstddef>
#include <span>

namespace kp {

std::uint64_t physicalMemoryBytes();

/// One reused memory file, for bulk data. The helper writes to it; the client only copies out of it, so that nothing a
/// kernel does later can change a result.
class SharedMemory {
public:
    explicit SharedMemory(Descriptor file = Descriptor()) : m_file(std::move(file)) {}
    SharedMemory(const SharedMemory&) = delete;
    ~SharedMemory();

    /// Starts a reply with room for this much. Earlier pointers become invalid.
    std::byte* reserve(std::uint64_t sizeBytes);
    /// The same for room that is about to be filled. Its pages come at once, which is quicker than one by one.
    std::byte* reserveToFill(std::uint64_t sizeBytes);
    /// Where the bytes are in the file. They are added after the reserved room unless they lie in it.
    std::uint64_t place(std::span<const std::byte> bytes);
    /// False if the file does not hold that range. With `isLastUse`, a large one is given back as it is copied.
    bool copyOut(std::uint64_t offset, std::span<std::byte> to, bool isLastUse) const;
    std::uint64_t sizeBytes() const;
    /// Gives the memory of a large reply back to the system.
    void trim() const;

private:
    void map(std::uint64_t sizeBytes, bool forWriting) const;

    Descriptor m_file;
    mutable std::byte* m_mapping = nullptr;
    mutable std::uint64_t m_mappedBytes = 0;
    std::uint64_t m_reservedBytes = 0;
    std::uint64_t m_usedBytes = 0;

    friend class ChildProcess;
};

} // namespace kp
