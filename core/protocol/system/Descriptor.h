#pragma once

#include <QString>

#include <cerrno>
#include <cstdint>
#include <sys/types.h>
#include <utility>

namespace kp {

// Every call that is particular to Linux is in this folder. Errors are thrown as Failure.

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
    /// Another for the same open file.
    static Descriptor copyOf(int number);

    int number() const { return m_number; }

private:
    int m_number;
};

/// "cannot `what`: the system's reason".
[[noreturn]] void failWithErrno(const QString& what, int code = errno);

/// Calls transfer(bytesDone, bytesLeft), which works as `read` or `write`, until all is done. False if it fails.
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

} // namespace kp
