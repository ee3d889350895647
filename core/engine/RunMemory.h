#pragma once

#include "core/engine/DeviceState.h"

#include <deque>
#include <set>

namespace kp {

class SharedMemory;

/// A buffer, a sub-buffer or an image on the device during one run. `swap` moves it to another name.
struct MemoryView final : Storage {
    MemoryView(Allocation& memory, EventLog& events, QString ownName)
        : allocation(memory), log(events), name(std::move(ownName)), origin(name)
    {
    }

    static MemoryView& of(const Resource& resource) { return static_cast<MemoryView&>(*resource.storage()); }

    const std::byte* read(std::uint64_t offset, std::uint64_t sizeBytes) override;
    std::byte* write(std::uint64_t offset, std::uint64_t sizeBytes) override;

    Allocation& allocation;
    EventLog& log;
    QString name;
    QString origin; ///< the name that it began with
    std::uint64_t offsetBytes = 0;
    cl::Memory handle;
    Extent workGroup;
    /// The final contents once they are read back, so that checks do not read them again.
    const std::byte* snapshot = nullptr;
};

/// Puts a scope's buffers and images on the device with their initial contents, and reads them back.
class RunMemory {
public:
    /// After an animation's first frame, those with `keep` stay as the last run left them.
    RunMemory(Scope& scope, DeviceState& device, EventLog& log, const RunOptions& options, QByteArray runKey);

    void swap(Resource& first, Resource& second);
    /// Waits, and adds a finding for each damaged guard zone. `culprit` is "launch 'blur'" or its like.
    void inspectGuards(const QString& culprit, const Place& place, std::vector<Finding>& findings);
    /// Where a large pad's data lies in this machine's memory, its initial contents would make a third copy beside the
    /// device's and the results. This frees them unless a check needs some, and the next run makes them again.
    void makeRoomForResults();
    std::vector<MemoryResult> readBack(const RunRequest& request, SharedMemory& shared);
    /// Call it after that. False also if it would have to read much to tell.
    bool isUnchanged();

private:
    Allocation::Shape shapeOf(Resource& resource) const;
    void checkTotalSize() const;
    void allocate(Resource& resource, bool continuesAnimation);
    void cutSubBuffer(Resource& resource);
    void compareWithInitial(Resource& owner, const std::byte* contents);
    void transcribeResult(const MemoryResult& result, const MemoryView& view);
    /// `contents` is null if they are not wanted.
    MemoryResult resultOf(Resource& resource, const Array& contents, const RunRequest& request);

    Scope& m_scope;
    DeviceState& m_device;
    EventLog& m_log;
    bool m_wantsGuards;
    QByteArray m_runKey;
    std::vector<Resource*> m_resources;
    std::deque<MemoryView> m_views;
    std::set<QString> m_kept; // those with `keep`, and their parents
    std::map<const Resource*, QByteArray> m_releasedHashes;
    std::map<Resource*, Array> m_copies; // of the allocations that were read back
};

} // namespace kp
