#pragma once

#include "core/protocol/DeviceList.h"
#include "core/protocol/Messages.h"

#include <chrono>

namespace kp {

// What crosses a link between the client and `kernelpad serve` on a far machine, which begins with a line of
// `greeting` and its protocol's version. One call is under way at a time.

constexpr QByteArrayView greeting("kernelpad serves protocol ");
QByteArray protocolVersion();

/// The far side sends one all the time, and the client while it waits, so that each notices a link that has gone dead.
struct Heartbeat {
    static constexpr std::chrono::seconds interval{2};
    static constexpr std::chrono::seconds longestSilence{20};
};

/// A piece of a blob that was asked for, or of the arrays of the last Answer, which follow it in their order.
struct BulkPart {
    static constexpr qsizetype maxBytes = 256 << 10;

    QByteArray bytes;
};

/// Gets a DeviceList, or an Answer with a Failure.
struct ProbeCall {
    bool wantsImageFormats = false;
};

/// Gets an Answer. Any number of BlobWanted and Activity messages may precede it.
struct EngineCall {
    QString library;
    Request request;
    std::int64_t timeoutMs = -1; ///< from when all blobs are there; negative for none
};

/// Gets an Answer with a RunResult that has only those contents.
struct FetchCall {
    std::uint64_t keptResult = 0;
    QStringList names;
};

/// Ends the present call, which still gets an Answer. That replaces one whose arrays are not complete.
struct Cancel {};

struct BlobWanted {
    QByteArray key;
};

using ToFarSide = std::variant<Heartbeat, BulkPart, ProbeCall, EngineCall, FetchCall, Cancel>;
using FromFarSide = std::variant<Heartbeat, BulkPart, DeviceList, Activity, BlobWanted, Answer>;

} // namespace kp
