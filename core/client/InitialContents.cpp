#include "core/client/InitialContents.h"

namespace kp {

std::vector<QByteArray> InitialContents::keys() const
{
    std::vector<QByteArray> all;
    all.reserve(m_byKey.size());
    for (const auto& [key, array] : m_byKey)
        all.push_back(key);
    return all;
}

void InitialContents::supply(RunResult& result)
{
    InitialContents kept;
    for (MemoryResult& memory : result.memories) {
        const QByteArray& key = memory.initialKey;
        if (key.isEmpty() && memory.initialExtent.count() > 0) {
            const std::uint64_t bytes = memory.initialExtent.bytes(memory.type->sizeBytes);
            memory.initial = m_zeros.contains(bytes) ? m_zeros[bytes].view(memory.type, memory.initialExtent)
                                                     : Array(memory.type, memory.initialExtent);
            if (bytes <= hugeBytes)
                kept.m_zeros[bytes] = memory.initial;
        } else if (memory.initial.isNull() && m_byKey.contains(key)) {
            memory.initial = m_byKey[key];
        } else if (memory.initial.isNull() && !memory.isWritten && memory.origin == memory.name) {
            memory.initial = memory.contents;
        }
        if (memory.delivery == MemoryResult::Delivery::AsKnown) {
            if (memory.initial.sizeBytes() != memory.extent.bytes(memory.type->sizeBytes))
                throw damagedMessage();
            memory.contents = memory.initial.view(memory.type, memory.extent);
            memory.delivery = MemoryResult::Delivery::Sent;
        }
        if (!key.isEmpty() && !memory.initial.isNull() && memory.initial.sizeBytes() <= hugeBytes)
            kept.m_byKey[key] = memory.initial;
    }
    *this = std::move(kept);
}

} // namespace kp
