#include "core/engine/Allocation.h"

#include "core/engine/DeviceState.h"

#include <kernelpad/buffer.hpp>

#include <cstring>

namespace kp {
namespace {

constexpr std::size_t guardZoneBytes = 16384;
constexpr std::size_t pageBytes = 4096;
/// A script that looks at one element of a large buffer reads only this much.
constexpr std::uint64_t chunkBytes = 65536;

Array zeroBytes(std::uint64_t count)
{
    return {ElementType::of(scalars::uint8), Extent(count)};
}

} // namespace

Allocation::Allocation(const DeviceState& device, Shape shape)
    : m_shape(std::move(shape)), m_fillsImages(device.description.isGpu())
{
    const std::size_t zone = std::max<std::size_t>(guardZoneBytes, device.limit("CL_DEVICE_MEM_BASE_ADDR_ALIGN") / 8);
    const bool hasRoom = m_shape.sizeBytes + 2 * zone <= device.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    // Oclgrind reports bad accesses itself, but not those that stay within a sub-buffer's parent.
    m_paddingBytes =
        hasRoom && m_shape.wantsGuards && !m_shape.isImage() && !device.description.isSimulator() ? zone : 0;
    const std::size_t total = m_shape.sizeBytes + 2 * m_paddingBytes;

    const cl_mem_flags place = m_shape.memory == "pinned" ? CL_MEM_ALLOC_HOST_PTR
                               : m_shape.memory == "host" ? CL_MEM_USE_HOST_PTR
                                                          : 0;
    std::byte* host = nullptr;
    if (place == CL_MEM_USE_HOST_PTR) {
        m_hostMemory = zeroBytes(total + pageBytes);
        host = m_hostMemory.data() + pageBytes - reinterpret_cast<std::uintptr_t>(m_hostMemory.data()) % pageBytes;
    }
    const cl_mem_flags access = accessFlags(m_shape.access);
    const bool hasBuffer = !m_shape.isImage() || m_shape.imageKind == "1d_buffer";
    if (hasBuffer)
        m_handle = m_padded =
            cl::Buffer(device.context, place | (m_paddingBytes ? CL_MEM_READ_WRITE : access), total, host);
    if (m_shape.isImage()) {
        m_handle = m_image =
            makeImage(device.context, m_shape.imageKind, ImageFormat::parse(m_shape.imageFormat), m_shape.extent,
                      hasBuffer ? access : access | place, hasBuffer ? nullptr : host, m_padded);
    }
    if (m_paddingBytes) {
        m_handle = subBuffer(0, m_shape.sizeBytes, m_shape.access);
        m_guards.emplace(device.queue, m_padded, m_paddingBytes, m_shape.sizeBytes);
    }
}

cl::Buffer Allocation::subBuffer(std::uint64_t offset, std::uint64_t sizeBytes, const QString& access) const
{
    const QString own = m_shape.access == choices::access.front() ? access : m_shape.access;
    return kernelpad::Buffer<std::byte>(m_padded).subBuffer(m_paddingBytes + offset, sizeBytes, accessFlags(own)).get();
}

std::vector<Guards::Damage> Allocation::inspectGuards(const cl::CommandQueue& queue) const
{
    return m_guards ? m_guards->inspect(queue) : std::vector<Guards::Damage>();
}

void Allocation::declareIn(Transcript& transcript, const QString& name) const
{
    const QString access = "MEM_" + m_shape.access.toUpper();
    if (m_padded())
        transcript.declare(m_padded(), name, {"buffer", {}, {{m_shape.sizeBytes}}, {access}}, false);
    if (m_shape.isImage()) {
        transcript.declare(m_image(), name,
                           {"image",
                            {m_padded() ? transcript.nameOf(m_padded()) : QString()},
                            {regionOf(m_shape.extent)},
                            QStringList{"MEM_OBJECT_IMAGE" + m_shape.imageKind.toUpper()} +
                                m_shape.imageFormat.toUpper().split(' ') + QStringList{access}},
                           false);
    }
}

void Allocation::upload(const Array& bytes, std::uint64_t offset, const QString& name, EventLog& log)
{
    if (Transcript* transcript = log.transcript()) {
        transcript->add(
            m_padded()
                ? HostStep{"write_buffer", {transcript->nameOf(m_padded())}, {{offset}}, {}, bytes}
                : HostStep{"write_image", {transcript->nameOf(m_image())}, {regionOf(m_shape.extent)}, {}, bytes});
    }
    cl::Event* event = log.add(name, CommandKind::Write, bytes);
    if (m_padded())
        log.queue().enqueueWriteBuffer(m_padded, CL_FALSE, m_paddingBytes + offset, bytes.sizeBytes(), bytes.data(),
                                       nullptr, event);
    else
        log.queue().enqueueWriteImage(m_image, CL_FALSE, kernelpad::Coordinates{}, m_shape.extent.axes, 0, 0,
                                      bytes.data(), nullptr, event);
}

void Allocation::downloadRange(std::byte* to, std::uint64_t offset, std::uint64_t sizeBytes, const QString& name,
                               EventLog& log)
{
    flush(name, log);
    cl::Event* event = log.add(name, CommandKind::Read);
    if (m_padded())
        log.queue().enqueueReadBuffer(m_padded, CL_FALSE, m_paddingBytes + offset, sizeBytes, to, nullptr, event);
    else
        log.queue().enqueueReadImage(m_image, CL_FALSE, kernelpad::Coordinates{}, m_shape.extent.axes, 0, 0, to,
                                     nullptr, event);
}

/// A buffer that a kernel could reach is trusted only after a look at it. That look is worth more than a new upload
/// only when the same run is repeated, as for samples and frames, since it then holds for all repeats.
bool Allocation::stillHolds(const Array& contents, const QByteArray& runKey, const cl::CommandQueue& queue)
{
    if (m_exposedTo.isEmpty() || !m_padded() || (m_exposedTo == runKey && m_harmlessRun == runKey))
        return true;
    if (m_exposedTo != runKey || contents.isNull())
        return false;
    constexpr std::uint64_t pieceBytes = 8 << 20;
    std::vector<std::byte> piece(std::min(pieceBytes, m_shape.sizeBytes));
    for (std::uint64_t offset = 0; offset < m_shape.sizeBytes; offset += pieceBytes) {
        const std::uint64_t size = std::min(pieceBytes, m_shape.sizeBytes - offset);
        queue.enqueueReadBuffer(m_padded, CL_TRUE, m_paddingBytes + offset, size, piece.data());
        if (std::memcmp(piece.data(), contents.data() + offset, size) != 0)
            return false;
    }
    m_harmlessRun = runKey;
    return true;
}

void Allocation::noteComparison(bool isEqual)
{
    m_harmlessRun = isEqual ? m_exposedTo : QByteArray();
    m_exposedTo.clear();
    if (!isEqual)
        markChanged();
}

void Allocation::reset(const Array& contents, const QByteArray& key, const QByteArray& runKey, const QString& name,
                       EventLog& log)
{
    const bool isIntact = m_contentKey == key && stillHolds(contents, runKey, log.queue());
    m_exposedTo = runKey;
    m_hostWrites.clear();
    distrustHostCopy();
    if (isIntact)
        return;
    markChanged();
    m_unsent.clear();
    m_hostCopy = {};
    const std::size_t size = m_shape.sizeBytes;
    if (!contents.isNull()) {
        upload(contents, 0, name, log);
    } else if (m_padded()) {
        if (log.transcript())
            log.transcript()->add({"zero", {log.transcript()->nameOf(m_padded())}});
        if (size % sizeof(cl_uint4) == 0) // a wider pattern is faster
            log.queue().enqueueFillBuffer(m_padded, cl_uint4{}, m_paddingBytes, size, nullptr,
                                          log.add(name, CommandKind::Fill));
        else
            log.queue().enqueueFillBuffer(m_padded, cl_uchar{}, m_paddingBytes, size, nullptr,
                                          log.add(name, CommandKind::Fill));
    } else if (m_fillsImages && !log.transcript()) {
        log.queue().enqueueFillImage(m_image, cl_uint4{}, kernelpad::Coordinates{}, m_shape.extent.axes, nullptr,
                                     log.add(name, CommandKind::Fill));
    } else {
        if (m_zeros.isNull())
            m_zeros = zeroBytes(size); // kept, as its first use pays for each page
        upload(m_zeros, 0, name, log);
    }
    m_contentKey = key;
}

void Allocation::download(std::byte* to, const QString& name, EventLog& log)
{
    downloadRange(to, 0, m_shape.sizeBytes, name, log);
}

std::byte* Allocation::hostCopy()
{
    if (m_hostCopy.isNull())
        m_hostCopy = zeroBytes(m_shape.sizeBytes);
    return m_hostCopy.data();
}

const std::byte* Allocation::read(std::uint64_t offset, std::uint64_t sizeBytes, const QString& name, EventLog& log)
{
    const std::uint64_t chunk = m_padded() ? chunkBytes : m_shape.sizeBytes;
    m_isChunkCurrent.resize((m_shape.sizeBytes + chunk - 1) / chunk);
    const auto first = m_isChunkCurrent.begin() + static_cast<std::ptrdiff_t>(offset / chunk);
    const auto last = m_isChunkCurrent.begin() + static_cast<std::ptrdiff_t>((offset + sizeBytes + chunk - 1) / chunk);
    if (std::find(first, last, false) != last) {
        const std::uint64_t start = offset / chunk * chunk;
        downloadRange(hostCopy() + start, start,
                      std::min<std::uint64_t>((last - first) * chunk, m_shape.sizeBytes - start), name, log);
        log.finish();
        std::fill(first, last, true);
    }
    return hostCopy() + offset;
}

std::byte* Allocation::write(std::uint64_t offset, std::uint64_t sizeBytes, const QString& name, EventLog& log)
{
    m_contentKey.clear();
    noteHostWrite(offset, offset + sizeBytes);
    std::pair range{offset, offset + sizeBytes};
    if (!m_padded()) { // an image is sent whole
        if (sizeBytes < m_shape.sizeBytes)
            read(0, m_shape.sizeBytes, name, log);
        range = {0, m_shape.sizeBytes};
    }
    if (!m_unsent.empty() && range.first <= m_unsent.back().second && range.second >= m_unsent.back().first)
        m_unsent.back() = {std::min(range.first, m_unsent.back().first),
                           std::max(range.second, m_unsent.back().second)};
    else
        m_unsent.push_back(range);
    if (m_unsent.size() > 1024) { // scattered writes: one transfer is cheaper than so many
        read(0, m_shape.sizeBytes, name, log);
        m_unsent = {{0, m_shape.sizeBytes}};
    }
    return hostCopy() + offset;
}

void Allocation::noteHostWrite(std::uint64_t start, std::uint64_t end)
{
    if (!m_hostWrites.empty() && start <= m_hostWrites.back().second && end >= m_hostWrites.back().first)
        m_hostWrites.back() = {std::min(start, m_hostWrites.back().first), std::max(end, m_hostWrites.back().second)};
    else
        m_hostWrites.emplace_back(start, end);
}

void Allocation::flush(const QString& name, EventLog& log)
{
    // Copies, so that the script can go on writing while these are in the queue.
    for (const auto& [start, end] : std::exchange(m_unsent, {}))
        upload(m_hostCopy.view(m_hostCopy.typePtr(), Extent(end - start), start).clone(), start, name, log);
}

void Allocation::markChanged()
{
    m_contentKey.clear();
    m_isChunkCurrent.clear();
}

} // namespace kp
