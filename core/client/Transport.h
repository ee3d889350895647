#pragma once

#include "core/protocol/DeviceList.h"
#include "core/protocol/Messages.h"
#include "core/protocol/system/Blob.h"

#include <QDeadlineTimer>

#include <stop_token>

namespace kp {

/// How a blocking call is stopped, how long it may take, and whom it tells of progress.
struct JobControl {
    std::stop_token stop;
    QDeadlineTimer deadline = QDeadlineTimer(QDeadlineTimer::Forever);
    std::function<void(const QString& activity)> onActivity;

    /// With a deadline that many seconds from now, unless they are 0.
    JobControl limitedTo(double seconds) const
    {
        constexpr double longest = 1e9;
        JobControl limited = *this;
        if (seconds > 0)
            limited.deadline.setRemainingTime(static_cast<qint64>(std::min(seconds, longest) * 1000) + 1);
        return limited;
    }

    void announce(const QString& activity) const
    {
        if (onActivity)
            onActivity(activity);
    }
};

/// The way to the engines of one machine. Calls block. They throw Failure if the machine cannot be reached.
class Transport {
public:
    virtual ~Transport() = default;

    /// Asks the drivers anew, which ends the engines. Also throws Failure if it is stopped.
    virtual DeviceList probe(bool wantsImageFormats, const JobControl& control) = 0;
    /// Asks the engine with that driver, which is started if need be. A crash, a time-out or Stop ends that engine,
    /// and the answer is a Failure. `blobs` has those of the request's data files, in their order.
    virtual Answer ask(const QString& library, const Request& request, const std::vector<Blob>& blobs,
                       const JobControl& control) = 0;
};

/// A device, and the way to its engine.
struct Target {
    Device device;
    Transport& transport;

    Answer ask(const Request& request, const JobControl& control, const std::vector<Blob>& blobs = {}) const
    {
        return transport.ask(device.library, request, blobs, control);
    }
};

} // namespace kp
