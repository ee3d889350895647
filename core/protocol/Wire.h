#pragma once

#include "core/protocol/FarMessages.h"

namespace kp {

class SharedMemory;

// Messages as bytes: Request, Reply, ToFarSide and FromFarSide. An array's bytes go beside the message. Decoding trusts
// nothing, since a kernel's wild write can damage an engine and a far machine is not ours, and throws Failure.

/// An array whose bytes are still to be filled in, with the number that `place` gave for it.
struct PlacedArray {
    std::uint64_t place = 0;
    Array array;
};

template <class Message>
QByteArray encode(const Message& message, const std::function<std::uint64_t(const Array&)>& place = {});

/// Without `arrays`, the message must have none.
template <class Message>
Message decode(const QByteArray& bytes, std::vector<PlacedArray>* arrays = nullptr, std::uint64_t maxArrayBytes = 0);

/// With the arrays in shared memory.
QByteArray encodeReply(const Reply& reply, SharedMemory& memory);
Reply decodeReply(const QByteArray& bytes, const SharedMemory& memory);

} // namespace kp
