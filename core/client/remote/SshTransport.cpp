#include "core/client/remote/SshTransport.h"

#include <QFileInfo>

#include <cstring>

namespace kp {
namespace {

/// Tells of a transfer some times a second, once it has taken a moment.
class TransferProgress {
public:
    TransferProgress(const JobControl& control, QString title, std::uint64_t totalBytes)
        : m_control(control), m_title(std::move(title)), m_totalBytes(totalBytes)
    {
        m_sinceTold.start();
    }

    void add(std::uint64_t bytes)
    {
        constexpr int intervalMs = 100;
        m_doneBytes += bytes;
        if (!m_sinceTold.hasExpired(intervalMs))
            return;
        m_control.announce(phrase("%1: %2 of %3", m_title, bytesText(m_doneBytes), bytesText(m_totalBytes)));
        m_sinceTold.start();
    }

private:
    const JobControl& m_control;
    QString m_title;
    std::uint64_t m_totalBytes;
    std::uint64_t m_doneBytes = 0;
    QElapsedTimer m_sinceTold;
};

const RunRequest* runRequestIn(const ToFarSide& message)
{
    const auto* call = std::get_if<EngineCall>(&message);
    return call ? std::get_if<RunRequest>(&call->request) : nullptr;
}

} // namespace

void SshTransport::upload(const BlobWanted& wanted, const RunRequest& request, const std::vector<Blob>& blobs,
                          const JobControl& control)
{
    const QByteArray& key = wanted.key;
    const auto blob = std::ranges::find(blobs, key, &Blob::key);
    if (blob == blobs.end())
        throw m_link->damaged();
    const QString path = std::ranges::find(request.dataFiles, key, &DataFile::key)->path;
    TransferProgress progress(control, phrase("sending %1 to %2", QFileInfo(path).fileName(), m_host), blob->sizeBytes);
    QFile file(blob->location());
    const bool isOpen = file.open(QIODevice::ReadOnly);
    for (std::uint64_t left = blob->sizeBytes; left > 0;) {
        if (m_link->isCancelled())
            return;
        const QByteArray bytes =
            isOpen ? file.read(std::min<qint64>(static_cast<qint64>(left), BulkPart::maxBytes)) : QByteArray();
        blob->requireUnchanged(path);
        if (bytes.isEmpty())
            throw InputError(phrase("cannot read %1: %2", path, file.errorString()));
        m_link->send(BulkPart{bytes});
        left -= bytes.size();
        progress.add(bytes.size());
    }
}

std::optional<FromFarSide> SshTransport::download(std::vector<PlacedArray>& arrays, const JobControl& control)
{
    std::uint64_t totalBytes = 0;
    for (const PlacedArray& placed : arrays)
        totalBytes += placed.array.sizeBytes();
    if (totalBytes > physicalMemoryBytes())
        throw InputError(phrase("the results on %1 have %2, which is more than this machine's memory", m_host,
                                bytesText(totalBytes)));
    TransferProgress progress(control, "receiving the results from " + m_host, totalBytes);
    for (PlacedArray& placed : arrays) {
        for (std::uint64_t done = 0; done < placed.array.sizeBytes();) {
            std::vector<PlacedArray> nested;
            FromFarSide message = m_link->receive(nested);
            const auto* part = std::get_if<BulkPart>(&message);
            if (!nested.empty() || (part && std::cmp_greater(part->bytes.size(), placed.array.sizeBytes() - done)))
                throw m_link->damaged();
            if (!part)
                return message;
            std::memcpy(placed.array.data() + done, part->bytes.constData(), part->bytes.size());
            done += part->bytes.size();
            progress.add(part->bytes.size());
        }
    }
    return std::nullopt;
}

FromFarSide SshTransport::converse(const ToFarSide& message, const std::vector<Blob>& blobs, const JobControl& control)
{
    if (!m_link || !m_link->isAlive())
        m_link.emplace(m_host, control);
    m_link->beginCall(message, control);
    while (true) {
        std::vector<PlacedArray> arrays;
        FromFarSide reply = m_link->receive(arrays);
        if (const auto* activity = std::get_if<Activity>(&reply))
            control.announce(activity->text);
        else if (const auto* wanted = std::get_if<BlobWanted>(&reply); wanted && runRequestIn(message))
            upload(*wanted, *runRequestIn(message), blobs, control);
        else
            return download(arrays, control).value_or(std::move(reply));
    }
}

template <class Last>
Last SshTransport::call(const ToFarSide& message, const std::vector<Blob>& blobs, const JobControl& control)
{
    try {
        FromFarSide reply = converse(message, blobs, control);
        if (auto* last = std::get_if<Last>(&reply))
            return std::move(*last);
        if (auto* answer = std::get_if<Answer>(&reply))
            throw answer->take<Failure>();
        throw m_link->damaged();
    } catch (...) {
        m_link.reset();
        throw;
    }
}

DeviceList SshTransport::probe(bool wantsImageFormats, const JobControl& control)
{
    auto list = call<DeviceList>(ProbeCall{wantsImageFormats}, {}, control);
    for (ListedPlatform& platform : list.platforms)
        platform.machine = m_host;
    for (DriverProblem& problem : list.problems)
        problem.machine = m_host;
    return list;
}

Answer SshTransport::ask(const QString& library, const Request& request, const std::vector<Blob>& blobs,
                         const JobControl& control)
{
    return call<Answer>(EngineCall{library, request, control.deadline.remainingTime()}, blobs, control);
}

Answer SshTransport::fetch(const FetchCall& fetching, const JobControl& control)
{
    return call<Answer>(fetching, {}, control);
}

} // namespace kp
