#pragma once

#include "core/engine/EventLog.h"
#include "core/engine/Guards.h"
#include "core/engine/ImageSupport.h"

namespace kp {

struct DeviceState;

/// The device memory of one buffer or image, with a lazy copy on the host for scripts. It serves later runs too.
class Allocation {
public:
    struct Shape {
        std::uint64_t sizeBytes = 0;
        QString access;
        QString memory;
        bool wantsGuards = true;
        // Images only.
        QString imageKind;
        QString imageFormat;
        Extent extent;

        bool isImage() const { return !imageKind.isEmpty(); }
        bool operator==(const Shape&) const = default;
    };

    Allocation(const DeviceState& device, Shape shape);

    const Shape& shape() const { return m_shape; }
    /// What a kernel gets.
    const cl::Memory& handle() const { return m_handle; }
    const AnyImage& image() const { return m_image; }
    /// Copies use this and an offset, since PoCL 3.1 crashes on rectangle and image copies of a sub-buffer.
    const cl::Buffer& padded() const { return m_padded; }
    std::size_t paddingBytes() const { return m_paddingBytes; }
    /// OpenCL's sub-buffers do not nest, so a pad's are cut from the padded buffer too.
    cl::Buffer subBuffer(std::uint64_t offset, std::uint64_t sizeBytes, const QString& access) const;
    std::vector<Guards::Damage> inspectGuards(const cl::CommandQueue& queue) const;
    void declareIn(Transcript& transcript, const QString& name) const;

    /// Gives it the initial contents with this key, unless it is known to have them still. A null array is zeros.
    /// Equal `runKey`s mean runs that do the same.
    void reset(const Array& contents, const QByteArray& key, const QByteArray& runKey, const QString& name,
               EventLog& log);
    /// In place of that, for a run that goes on with the present contents.
    void exposeTo(const QByteArray& runKey)
    {
        m_exposedTo = runKey;
        m_hostWrites.clear();
    }
    /// As far as is known: a kernel can cast `const` away.
    bool hasInitialContents() const { return !m_contentKey.isEmpty(); }
    /// Call it with what a comparison with the initial contents has shown.
    void noteComparison(bool isEqual);
    /// Does not wait.
    void download(std::byte* to, const QString& name, EventLog& log);

    const std::byte* read(std::uint64_t offset, std::uint64_t sizeBytes, const QString& name, EventLog& log);
    std::byte* write(std::uint64_t offset, std::uint64_t sizeBytes, const QString& name, EventLog& log);
    /// Sends what the script has written. Call it before a command uses the memory.
    void flush(const QString& name, EventLog& log);
    /// Call it after a command that may change the memory.
    void markChanged();
    /// Call it for the bytes that a script's copy writes.
    void noteHostWrite(std::uint64_t start, std::uint64_t end);
    /// The starts and ends of what the script has written in this run, since the last call.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> takeHostWrites() { return std::exchange(m_hostWrites, {}); }
    /// Call it after a launch that has the memory as `const`.
    void distrustHostCopy() { m_isChunkCurrent.clear(); }

private:
    void upload(const Array& bytes, std::uint64_t offset, const QString& name, EventLog& log);
    void downloadRange(std::byte* to, std::uint64_t offset, std::uint64_t sizeBytes, const QString& name,
                       EventLog& log);
    std::byte* hostCopy();
    bool stillHolds(const Array& contents, const QByteArray& runKey, const cl::CommandQueue& queue);

    Shape m_shape;
    Array m_hostMemory; // under CL_MEM_USE_HOST_PTR; declared first, so that it is freed last
    std::size_t m_paddingBytes = 0;
    cl::Buffer m_padded;
    AnyImage m_image;
    cl::Memory m_handle;
    std::optional<Guards> m_guards;
    bool m_fillsImages; // CPU drivers do it pixel by pixel
    Array m_zeros;
    QByteArray m_contentKey;
    QByteArray m_exposedTo;   // the run whose kernels could have written to it since it was last known to be intact
    QByteArray m_harmlessRun; // one that was seen to leave it intact

    Array m_hostCopy;
    std::vector<bool> m_isChunkCurrent; // empty: none is
    std::vector<std::pair<std::uint64_t, std::uint64_t>> m_unsent;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> m_hostWrites;
};

} // namespace kp
