#include "core/protocol/Server.h"

#include "core/protocol/Attempt.h"
#include "core/protocol/System.h"
#include "core/protocol/Wire.h"

#include <QDir>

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
    std::optional<Failure> failure;
    try {
        failure = attempt([&] {
            exchange.memory.reserve(0);
            reply = encode(answer(decodeRequest(request), exchange), exchange.memory);
        });
    } catch (const std::exception& error) {
        failure = {Status::RunFailed, error.what()};
    }
    return failure ? encode(*failure, exchange.memory) : reply;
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
    std::deque<QByteArray> requests;

    std::thread([&] {
        Exchange exchange{memory, [&](const QString& activity) { channel.send(encode(Activity{activity}, memory)); }};
        while (true) {
            std::unique_lock lock(mutex);
            arrived.wait(lock, [&] { return !requests.empty(); });
            const QByteArray request = requests.front();
            requests.pop_front();
            lock.unlock();
            const QByteArray reply = replyTo(request, exchange, answer);
            std::fflush(nullptr); // most drivers leave a kernel's printf in the C library's buffer
            channel.send(reply);
        }
    }).detach();

    while (channel.receiveSome()) {
        while (auto request = channel.take()) {
            const std::lock_guard lock(mutex);
            requests.push_back(std::move(*request));
            arrived.notify_one();
        }
    }
    // A client that lives kills its helpers before it closes the socket, so this one has died.
    if (QDir folder(arguments[1]); folder.dirName().startsWith("kernelpad-"))
        folder.removeRecursively();
    std::_Exit(0);
}

} // namespace kp
