#pragma once

#include "core/protocol/Messages.h"

namespace kp {

class SharedMemory;

/// What a helper may use while it answers a request.
struct Exchange {
    SharedMemory& memory;
    std::function<void(const QString& activity)> announce;
};

/// The body of a helper's `main`. Requests are answered in order on a worker thread, while this thread watches the
/// socket: when the client has gone, it removes the client's folder and ends the process, whatever the worker does.
/// `answer` may throw Failure and InputError.
int serve(const QStringList& arguments, const std::function<Reply(const Request&, Exchange&)>& answer);

} // namespace kp
