#pragma once

#include "core/protocol/Messages.h"

namespace kp {

// A result of which only the contents that are looked at leave the engine, or cross a link.

/// Whether nobody will come for what the options do not name, so that the engine need not hand it out.
inline bool needsOnlyPreviews(const RunOptions& options)
{
    return options.sending.wantsPreviews && !options.sending.keepsTheRest && !options.wanted;
}
/// The result without the large contents that the options do not ask for.
RunResult partToSend(const RunResult& whole, const RunOptions& options);
/// On the far side: for a FetchCall.
RunResult partNamed(const RunResult& whole, const QStringList& names);

QStringList leftBehindAmong(const RunResult& result, const QStringList& names);
/// Throws Failure if `fetched` lacks one of them.
void addFetched(RunResult& result, const RunResult& fetched, const QStringList& names);

} // namespace kp
