#include "core/client/remote/Relay.h"

#include "core/client/EnginePool.h"
#include "core/client/remote/BlobCache.h"
#include "core/protocol/Attempt.h"
#include "core/protocol/PartialResult.h"
#include "core/protocol/Wire.h"

#include <QRandomGenerator>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace kp {
namespace {

/// The far side's end of the link. One thread reads and one keeps the heartbeat, so that a call can be stopped
/// whatever it is doing.
class ClientLink {
public:
    ClientLink()
    {
        m_channel.sendLine(greeting.toByteArray() + protocolVersion());
        m_reader = std::jthread([this] { readAll(); });
        m_heart = std::jthread([this](const std::stop_token& end) { beat(end); });
    }

    void send(const FromFarSide& message, const std::function<std::uint64_t(const Array&)>& place = {})
    {
        const QByteArray bytes = encode(message, place);
        const std::lock_guard lock(m_sending);
        m_channel.send(bytes);
    }

    /// The next call, with the token that stops it. Nothing once the client has gone.
    std::optional<std::pair<ToFarSide, std::stop_token>> nextCall()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_call || m_hasEnded; });
        if (m_hasEnded)
            return std::nullopt;
        return std::pair{*std::exchange(m_call, std::nullopt), m_stop.get_token()};
    }

    /// Throws Failure if the call is stopped first.
    QByteArray nextPart(const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        if (!m_changed.wait(lock, stop, [this] { return !m_parts.empty(); }))
            throw Failure{Status::Stopped, "stopped"};
        QByteArray part = std::move(m_parts.front());
        m_parts.pop_front();
        m_changed.notify_all();
        return part;
    }

    /// What is still sent for the present call is dropped.
    void endCall()
    {
        std::unique_lock lock(m_mutex);
        std::stop_source stop = m_stop;
        lock.unlock();
        stop.request_stop();
    }

private:
    static constexpr std::size_t mostWaitingParts = 64;

    void readAll()
    {
        attempt([this] {
            while (m_channel.receiveSome()) {
                m_lastHeard = std::chrono::steady_clock::now();
                while (const std::optional<QByteArray> bytes = m_channel.take())
                    receive(decode<ToFarSide>(*bytes));
            }
        });
        endCall();
        const std::lock_guard lock(m_mutex);
        m_hasEnded = true;
        m_changed.notify_all();
    }

    void receive(ToFarSide message)
    {
        if (std::holds_alternative<Heartbeat>(message))
            return;
        if (std::holds_alternative<Cancel>(message))
            return endCall();
        std::unique_lock lock(m_mutex);
        if (const auto* part = std::get_if<BulkPart>(&message)) {
            if (m_changed.wait(lock, m_stop.get_token(), [this] { return m_parts.size() < mostWaitingParts; }))
                m_parts.push_back(part->bytes);
        } else {
            m_call = std::move(message);
            m_parts.clear();
            m_stop = {};
        }
        m_changed.notify_all();
    }

    /// A client that has lost its network cannot close the link, and must not leave a kernel running.
    void beat(const std::stop_token& end)
    {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        while (!sleeper.wait_for(lock, end, Heartbeat::interval, [&] { return end.stop_requested(); })) {
            if (std::chrono::steady_clock::now() - m_lastHeard.load() > 3 * Heartbeat::longestSilence)
                endCall();
            send(Heartbeat{});
        }
    }

    Channel m_channel = Channel::ofStandardStreams();
    std::mutex m_sending;
    std::atomic<std::chrono::steady_clock::time_point> m_lastHeard = std::chrono::steady_clock::now();

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<ToFarSide> m_call;
    std::deque<QByteArray> m_parts;
    std::stop_source m_stop;
    bool m_hasEnded = false;

    std::jthread m_reader;
    std::jthread m_heart;
};

/// Unchanged contents that were left behind, by their keys.
using Inputs = std::map<QByteArray, Array>;

/// Tells the engine that these inputs of the last result are known, so that they need not be copied out of it again.
Inputs claimInputs(const RunResult& last, RunRequest& request)
{
    Inputs inputs;
    for (const MemoryResult& memory : last.memories) {
        if (memory.isWritten || memory.initialKey.isEmpty() || memory.contents.isNull() ||
            std::ranges::count(request.knownInitials, memory.initialKey) > 0)
            continue;
        inputs[memory.initialKey] = memory.contents;
        request.knownInitials.push_back(memory.initialKey);
    }
    return inputs;
}

/// Makes the result what it would have been without that.
void supplyInputs(const Inputs& inputs, RunResult& result)
{
    for (MemoryResult& memory : result.memories) {
        const auto input = inputs.find(memory.initialKey);
        if (input == inputs.end())
            continue;
        if (memory.delivery == MemoryResult::Delivery::AsKnown) {
            memory.contents = input->second.view(memory.type, memory.extent);
            memory.delivery = MemoryResult::Delivery::Sent;
        } else if (memory.delivery == MemoryResult::Delivery::Sent && input->second.sizeBytes() <= hugeBytes) {
            memory.initial = input->second;
        }
    }
}

class Relay {
public:
    void run()
    {
        while (auto call = m_client.nextCall()) {
            FromFarSide reply;
            if (const std::optional<Failure> failure = attempt([&] { reply = answer(call->first, call->second); })) {
                m_client.endCall();
                reply = Answer{*failure};
            }
            sendWithArrays(reply, call->second);
        }
    }

private:
    FromFarSide answer(ToFarSide& call, const std::stop_token& stop)
    {
        if (const auto* probing = std::get_if<ProbeCall>(&call))
            return m_engines.probe(probing->wantsImageFormats, {stop});
        if (const auto* fetching = std::get_if<FetchCall>(&call)) {
            if (fetching->keptResult == 0 || fetching->keptResult != m_kept.keptAs)
                throw InputError("the far machine no longer has this result; run again");
            return Answer{partNamed(m_kept, fetching->names)};
        }
        return askEngine(std::get<EngineCall>(call), stop);
    }

    Answer askEngine(EngineCall& call, const std::stop_token& stop)
    {
        auto* run = std::get_if<RunRequest>(&call.request);
        const std::vector<Blob> blobs = run ? blobsOf(*run, stop) : std::vector<Blob>();
        const bool keeps = run && run->options.sending.keepsTheRest;
        const Inputs inputs = keeps ? claimInputs(std::exchange(m_kept, {}), *run) : Inputs();
        const JobControl control{
            stop, call.timeoutMs < 0 ? QDeadlineTimer(QDeadlineTimer::Forever) : QDeadlineTimer(call.timeoutMs),
            [this](const QString& text) { m_client.send(Activity{text}); }};
        Answer answer = m_engines.ask(call.library, call.request, blobs, control);
        if (auto* result = std::get_if<RunResult>(&answer.reply); result && run) {
            if (keeps) {
                supplyInputs(inputs, *result);
                result->keptAs = QRandomGenerator::global()->generate64();
                m_kept = {.memories = result->memories, .checks = result->checks, .keptAs = result->keptAs};
            }
            *result = partToSend(*result, run->options);
        }
        return answer;
    }

    /// Asks the client for those that are not here yet.
    std::vector<Blob> blobsOf(RunRequest& request, const std::stop_token& stop)
    {
        std::vector<Blob> blobs;
        for (DataFile& file : request.dataFiles) {
            file.stamp.clear(); // the copy here cannot change
            if (!file.problem.isEmpty())
                continue;
            std::optional<Blob> blob = m_cache.find(file);
            if (!blob) {
                m_client.send(BlobWanted{file.key});
                blob = blame({}, "the far machine cannot keep " + file.path, [&] {
                    return m_cache.add(file, request.dataFiles, [&] { return m_client.nextPart(stop); });
                });
            }
            blobs.push_back(*blob);
        }
        return blobs;
    }

    void sendWithArrays(const FromFarSide& reply, const std::stop_token& stop)
    {
        std::vector<Array> arrays;
        m_client.send(reply, [&](const Array& array) {
            arrays.push_back(array);
            return 0;
        });
        for (const Array& array : arrays) {
            const QByteArrayView bytes(array.data(), static_cast<qsizetype>(array.sizeBytes()));
            for (qsizetype done = 0; done < bytes.size(); done += BulkPart::maxBytes) {
                if (stop.stop_requested())
                    return m_client.send(Answer{Failure{Status::Stopped, "stopped"}});
                m_client.send(
                    BulkPart{bytes.sliced(done, std::min(BulkPart::maxBytes, bytes.size() - done)).toByteArray()});
            }
        }
    }

    ClientLink m_client;
    EnginePool m_engines;
    BlobCache m_cache;
    RunResult m_kept;
};

} // namespace

void relayToEngines()
{
    Relay().run();
}

} // namespace kp
