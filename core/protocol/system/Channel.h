#pragma once

#include "core/protocol/system/Descriptor.h"

#include <functional>
#include <optional>
#include <vector>

namespace kp {

/// Whole messages over a socket or a pair of pipes. Each is its length in 8 bytes, and then its bytes.
class Channel {
public:
    explicit Channel(Descriptor socket = Descriptor()) : m_input(std::move(socket)) {}
    /// Takes over standard input and output. What the process prints later goes to standard error.
    static Channel ofStandardStreams();

    /// False if the other side has gone. While a socket is full, `keepsTrying` is asked now and then; after its no,
    /// the channel is useless.
    bool send(const QByteArray& message, const std::function<bool()>& keepsTrying = {}) const;
    /// Gives the other side of a local socket an open file, which it finds in `takeFiles`.
    bool sendFile(const Descriptor& file) const;
    /// A line of text before the first message.
    bool sendLine(const QByteArray& line) const { return sendBytes(line + '\n', {}); }

    /// Blocks until more has arrived. False if the other side has gone.
    bool receiveSome();
    /// The next message, if all of it has arrived. Throws Failure for a length that no message can have.
    std::optional<QByteArray> take();
    std::optional<QByteArray> takeLine();
    std::vector<Descriptor> takeFiles() { return std::exchange(m_files, {}); }
    qsizetype receivedBytes() const { return m_received.size(); }
    int descriptor() const { return m_input.number(); }

private:
    bool isSocket() const { return m_output.number() < 0; }
    bool sendBytes(const QByteArray& bytes, const std::function<bool()>& keepsTrying) const;

    Descriptor m_input;
    Descriptor m_output; // none for a socket
    QByteArray m_received;
    std::vector<Descriptor> m_files;
};

} // namespace kp
