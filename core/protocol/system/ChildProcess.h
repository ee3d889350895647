#pragma once

#include "core/protocol/system/Channel.h"
#include "core/protocol/system/SharedMemory.h"

#include <QProcessEnvironment>

#include <chrono>

namespace kp {

/// A process with a channel to it. Destroying this kills it, and whatever it has started.
class ChildProcess {
public:
    /// A helper, which works in that folder and also has shared memory.
    ChildProcess(const QString& program, const QString& folder, const QProcessEnvironment& environment);
    /// Any program, with the channel as its standard input and output.
    explicit ChildProcess(const QStringList& command);
    ChildProcess(const ChildProcess&) = delete;
    ~ChildProcess() { end(); }

    Channel& channel() { return m_channel; }
    const SharedMemory& memory() const { return m_memory; }

    /// Waits until the channel can be read or the time is up, and meanwhile collects what the process prints.
    bool wait(std::chrono::milliseconds time, QByteArray& output, QByteArray& errors);
    /// While it is idle. What it prints beyond 1 GiB from here on is lost.
    void restartOutput();
    /// Its exit code, if it ends by itself within that time.
    std::optional<int> waitForExit(std::chrono::milliseconds time) const;
    /// Kills it if it still runs. Gives the signal or the exit code that ended it, in words.
    QString end();

private:
    /// Gives the child's end of the channel.
    Descriptor openChannel();
    /// `numbered` has the child's descriptors from 0 on. An empty folder is the present one.
    void spawn(const QStringList& command, const QString& folder, const QProcessEnvironment& environment,
               const std::vector<const Descriptor*>& numbered);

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

} // namespace kp
