#pragma once

#include "core/protocol/Messages.h"

namespace kp {

// A result of which only the contents that are looked at cross a link.

/// On the far side: the result without the large contents that the options do not ask for.
RunResult partToSend(const RunResult& whole, const RunOptions& options);
/// On the far side: for a FetchCall.
RunResult partNamed(const RunResult& whole, const QStringList& names);

QStringList leftBehindAmong(const RunResult& result, const QStringList& names);
/// Throws Failure if `fetched` lacks one of them.
void addFetched(RunResult& result, const RunResult& fetched, const QStringList& names);

} // namespace kp
