#pragma once

// Every call that is particular to Linux is behind this header. Errors are thrown as Failure.

#include <QProcessEnvironment>

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace kp {

class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    int number() const { return m_number; }

private:
    int m_number;
};

/// Whole messages over a socket.
class Channel {
public:
    explicit Channel(Descriptor socket = Descriptor()) : m_socket(std::move(socket)) {}

    /// False if the other side has gone.
    bool send(const QByteArray& message) const;
    /// Blocks until more has arrived. False if the other side has gone, or has sent what is not a message.
    bool receiveSome();
    /// The next message, if all of it has arrived.
    std::optional<QByteArray> take();
    int descriptor() const { return m_socket.number(); }

private:
    Descriptor m_socket;
    QByteArray m_received;
};

/// One reused memory file, for bulk data. The helper writes to it; the client only copies out of it, so that nothing a
/// kernel does later can change a result.
class SharedMemory {
public:
    explicit SharedMemory(Descriptor file = Descriptor()) : m_file(std::move(file)) {}
    SharedMemory(const SharedMemory&) = delete;
    ~SharedMemory();

    /// Starts a reply with room for this much. Earlier pointers become invalid.
    std::byte* reserve(std::uint64_t sizeBytes);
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

/// A helper process with a channel and shared memory. Destroying this kills it, and whatever it has started.
class ChildProcess {
public:
    ChildProcess(const QString& program, const QString& folder, const QProcessEnvironment& environment);
    ChildProcess(const ChildProcess&) = delete;
    ~ChildProcess() { end(); }

    Channel& channel() { return m_channel; }
    const SharedMemory& memory() const { return m_memory; }

    /// Waits until the channel can be read or the time is up, and meanwhile collects what the process prints.
    bool wait(std::chrono::milliseconds time, QByteArray& output, QByteArray& errors);
    /// While it is idle. What it prints beyond 1 GiB from here on is lost.
    void restartOutput();
    /// Kills it if it still runs. Gives the signal or the exit code that ended it, in words.
    QString end();

private:
    int m_id = 0;
    Channel m_channel;
    SharedMemory m_memory;
    Descriptor m_output;
    std::int64_t m_outputRead = 0;
    Descriptor m_errors;
};

/// In a helper: what ChildProcess gave it. Also turns off core files, and gives new threads stacks large enough for
/// the private arrays of kernels on CPU drivers.
struct HelperEnds {
    Descriptor socket;
    Descriptor memory;
};
std::optional<HelperEnds> becomeHelper();

/// Loads a driver as the ICD loader would. Gives its real path, or throws with the dynamic linker's reason.
QString loadDriverLibrary(const QString& library);

} // namespace kp
