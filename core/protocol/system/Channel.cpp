#include "core/protocol/system/Channel.h"

#include "core/protocol/Status.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace kp {
namespace {

constexpr std::uint64_t maxMessageBytes = std::uint64_t{1} << 31;
constexpr qsizetype lengthBytes = sizeof(std::uint64_t);

/// What sendmsg and recvmsg take, with room for one file.
struct SocketMessage {
    SocketMessage(void* data, std::size_t size) : bytes{data, size}
    {
        header.msg_iov = &bytes;
        header.msg_iovlen = 1;
        header.msg_control = extra.data();
        header.msg_controllen = extra.size();
    }

    iovec bytes;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> extra{};
    msghdr header{};
};

} // namespace

Channel Channel::ofStandardStreams()
{
    std::signal(SIGPIPE, SIG_IGN);
    Channel channel{Descriptor::copyOf(STDIN_FILENO)};
    channel.m_output = Descriptor::copyOf(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return channel;
}

bool Channel::sendBytes(const QByteArray& bytes, const std::function<bool()>& keepsTrying) const
{
    return transferAll(bytes.size(), [&](std::uint64_t done, std::uint64_t left) -> ssize_t {
        if (!isSocket())
            return write(m_output.number(), bytes.constData() + done, left);
        constexpr int askingIntervalMs = 20;
        for (pollfd room{descriptor(), POLLOUT}; keepsTrying && poll(&room, 1, askingIntervalMs) <= 0;) {
            if (!keepsTrying())
                return 0;
        }
        return ::send(descriptor(), bytes.constData() + done, left, MSG_NOSIGNAL | (keepsTrying ? MSG_DONTWAIT : 0));
    });
}

bool Channel::send(const QByteArray& message, const std::function<bool()>& keepsTrying) const
{
    const std::uint64_t size = message.size();
    return sendBytes(QByteArray(reinterpret_cast<const char*>(&size), lengthBytes) + message, keepsTrying);
}

bool Channel::sendFile(const Descriptor& file) const
{
    std::uint64_t emptyMessage = 0;
    SocketMessage message(&emptyMessage, lengthBytes);
    cmsghdr* extra = CMSG_FIRSTHDR(&message.header);
    extra->cmsg_len = CMSG_LEN(sizeof(int));
    extra->cmsg_level = SOL_SOCKET;
    extra->cmsg_type = SCM_RIGHTS;
    const int number = file.number();
    std::memcpy(CMSG_DATA(extra), &number, sizeof number);
    return sendmsg(descriptor(), &message.header, MSG_NOSIGNAL) == lengthBytes;
}

bool Channel::receiveSome()
{
    std::array<char, 65536> block;
    SocketMessage message(block.data(), block.size());
    const ssize_t size = isSocket() ? recvmsg(descriptor(), &message.header, MSG_CMSG_CLOEXEC)
                                    : read(descriptor(), block.data(), block.size());
    if (size <= 0)
        return size < 0 && errno == EINTR;
    m_received.append(block.data(), size);
    if (const cmsghdr* extra = CMSG_FIRSTHDR(&message.header); extra && extra->cmsg_type == SCM_RIGHTS) {
        int number = -1;
        std::memcpy(&number, CMSG_DATA(extra), sizeof number);
        m_files.emplace_back(number);
    }
    return true;
}

std::optional<QByteArray> Channel::take()
{
    for (std::uint64_t size = 0; m_received.size() >= lengthBytes;) {
        std::memcpy(&size, m_received.constData(), lengthBytes);
        if (size > maxMessageBytes)
            throw damagedMessage();
        if (static_cast<std::uint64_t>(m_received.size() - lengthBytes) < size)
            break;
        QByteArray message(m_received.constData() + lengthBytes, static_cast<qsizetype>(size));
        m_received.remove(0, lengthBytes + message.size());
        if (size > 0) // an empty one only carries a file
            return message;
    }
    return std::nullopt;
}

std::optional<QByteArray> Channel::takeLine()
{
    const qsizetype end = m_received.indexOf('\n');
    if (end < 0)
        return std::nullopt;
    QByteArray line(m_received.constData(), end);
    m_received.remove(0, end + 1);
    return line;
}

} // namespace kp
