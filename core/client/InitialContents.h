#pragma once

#include "core/protocol/Messages.h"

namespace kp {

/// The contents from before the last run, kept so that the engine need not send them again.
class InitialContents {
public:
    /// For RunRequest::knownInitials.
    std::vector<QByteArray> keys() const;
    /// Fills in what the engine left out of the result, and forgets what that no longer has.
    void supply(RunResult& result);

private:
    std::map<QByteArray, Array> m_byKey;
    std::map<std::uint64_t, Array> m_zeros; // by their bytes; the engine neither names nor sends them
};

} // namespace kp
