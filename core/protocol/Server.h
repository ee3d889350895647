#pragma once

#include "core/protocol/Messages.h"
#include "core/protocol/system/Descriptor.h"

namespace kp {

class SharedMemory;

/// What a helper may use while it answers a request.
struct Exchange {
    SharedMemory& memory;
    std::function<void(const Activity& activity)> announce;
    std::vector<Descriptor> files; ///< one for each of the request's data files that has a blob
};

/// The body of a helper's `main`. Requests are answered in order on a worker thread, while this thread watches the
/// socket: when the client has gone, it removes the client's folder and ends the process, whatever the worker does.
/// `answer` may throw Failure and InputError.
int serve(const QStringList& arguments, const std::function<Reply(const Request&, Exchange&)>& answer);

} // namespace kp
