#pragma once

#include "core/client/remote/Link.h"

namespace kp {

/// The engines of a far machine, through `kernelpad serve` there. It connects on first use, and again after a loss.
class SshTransport final : public Transport {
public:
    explicit SshTransport(QString host) : m_host(std::move(host)) {}

    DeviceList probe(bool wantsImageFormats, const JobControl& control) override;
    Answer ask(const QString& library, const Request& request, const std::vector<Blob>& blobs,
               const JobControl& control) override;
    Answer fetch(const FetchCall& fetching, const JobControl& control);

private:
    /// Gives the DeviceList or the Answer that ends the call. Any trouble closes the link.
    template <class Last>
    Last call(const ToFarSide& message, const std::vector<Blob>& blobs, const JobControl& control);
    FromFarSide converse(const ToFarSide& message, const std::vector<Blob>& blobs, const JobControl& control);
    void upload(const BlobWanted& wanted, const RunRequest& request, const std::vector<Blob>& blobs,
                const JobControl& control);
    /// Gives what has come in place of their bytes, if anything has.
    std::optional<FromFarSide> download(std::vector<PlacedArray>& arrays, const JobControl& control);

    QString m_host;
    std::optional<Link> m_link;
};

} // namespace kp
