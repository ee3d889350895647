#pragma once

#include "core/protocol/Messages.h"

namespace kp {

class SharedMemory;

// Messages as bytes. Both sides are of the same build, so the encoding has no version. Arrays go through the shared
// memory. Decoding trusts nothing, since a kernel's wild write can damage the engine, and throws Failure.

QByteArray encode(const Request& request);
Request decodeRequest(const QByteArray& bytes);

QByteArray encode(const Reply& reply, SharedMemory& memory);
Reply decodeReply(const QByteArray& bytes, const SharedMemory& memory);

} // namespace kp
