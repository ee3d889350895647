#pragma once

#include "core/jobs/capture/RecordedLaunch.h"

namespace kp {

/// A buffer or an image of the pad for a recorded launch.
struct PadMemory {
    QString name;
    const RecordedMemory* recorded = nullptr; ///< null for a parent that no argument is
    TypePtr type;
    std::uint64_t count = 0; ///< in whole elements, so it may reach a little further than what was recorded
    QString parent;
    std::uint64_t offset = 0;
    // Empty for a sub-buffer; `after` also if the launch was not seen to end.
    QByteArray before;
    QByteArray after;
};

/// Turns the memory that arguments are bound to into the pad's, so that aliases stay aliases.
class PadMemories {
public:
    /// Gives the name to bind: this one, or that of an earlier argument with the same memory. `pointee` may be null.
    QString add(const QString& name, const RecordedMemory& memory, const TypePtr& pointee);
    /// Gives those that overlap a parent, and all their contents. `newName` names a parent that no argument is.
    std::vector<PadMemory> finish(const std::function<QString()>& newName);

private:
    std::vector<PadMemory> m_memories;
};

} // namespace kp
