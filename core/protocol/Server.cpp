#include "core/protocol/Server.h"

#include "core/protocol/Attempt.h"
#include "core/protocol/Wire.h"
#include "core/protocol/system/ChildProcess.h"

#include <QDir>
#include <QUuid>

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

namespace kp {
namespace {

QByteArray replyTo(const QByteArray& request, Exchange& exchange,
                   const std::function<Reply(const Request&, Exchange&)>& answer)
{
    QByteArray reply;
    const std::optional<Failure> failure = attempt([&] {
        exchange.memory.reserve(0);
        reply = encodeReply(answer(decode<Request>(request), exchange), exchange.memory);
    });
    return failure ? encodeReply(*failure, exchange.memory) : reply;
}

} // namespace

int serve(const QStringList& arguments, const std::function<Reply(const Request&, Exchange&)>& answer)
{
    auto ends = arguments.size() == 2 ? becomeHelper() : std::nullopt;
    if (!ends) {
        std::fputs("This is a helper that kernelpad starts by itself.\n", stderr);
        return exitCode(Status::BadInput);
    }
    Channel channel(std::move(ends->socket));
    SharedMemory memory(std::move(ends->memory));
    std::mutex mutex;
    std::condition_variable arrived;
    std::deque<std::pair<QByteArray, std::vector<Descriptor>>> requests;
    // A working directory of its own, for the headers of the program in hand.
    const QString own = phrase("%1/helper-%2", arguments[1], QUuid::createUuid().toString(QUuid::Id128));
    if (!QDir().mkdir(own) || !QDir::setCurrent(own))
        return exitCode(Status::RunFailed);

    std::thread([&] {
        Exchange exchange{memory, [&](const Activity& activity) { channel.send(encodeReply(activity, memory)); }};
        while (true) {
            std::unique_lock lock(mutex);
            arrived.wait(lock, [&] { return !requests.empty(); });
            const QByteArray request = requests.front().first;
            exchange.files = std::move(requests.front().second);
            requests.pop_front();
            lock.unlock();
            const QByteArray reply = replyTo(request, exchange, answer);
            exchange.files.clear();
            std::fflush(nullptr); // most drivers leave a kernel's printf in the C library's buffer
            channel.send(reply);
        }
    }).detach();

    while (channel.receiveSome()) {
        while (auto request = channel.take()) {
            const std::lock_guard lock(mutex);
            requests.emplace_back(std::move(*request), channel.takeFiles());
            arrived.notify_one();
        }
    }
    // A client that lives kills its helpers before it closes the socket, so this one has died.
    // Its other helpers remove the folder too, and each gives up where another has been quicker.
    QDir folder(arguments[1]);
    for (int tries = 0; tries < 10 && folder.dirName().startsWith("kernelpad-") && !folder.removeRecursively(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::_Exit(0);
}

} // namespace kp
