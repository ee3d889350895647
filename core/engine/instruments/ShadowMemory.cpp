#include "core/engine/instruments/ShadowMemory.h"

#include <bit>

namespace kp {
namespace {

constexpr std::uint64_t cellBytes = 32;
constexpr std::uint64_t mostStampedItems = 1 << 27;
/// A CPU driver reports memory that the rest of the machine needs too.
constexpr std::uint64_t mostShadowBytesOnCpu = std::uint64_t{2} << 30;

// As resources/device/state.cl has them.
constexpr std::uint64_t hasCellsFlag = 4;
constexpr std::uint64_t isLocalFlag = 8;
constexpr std::uint64_t mayBeUndefinedFlag = 16;

/// Null for what is no memory of the pad's.
const MemoryView* memoryOf(const BoundArgument& bound)
{
    return bound.resource ? &MemoryView::of(*bound.resource) : nullptr;
}

} // namespace

void ShadowMemory::beginFrame(Scope& scope, bool followsUndefined)
{
    std::uint64_t usedBytes = 0;
    std::uint64_t undefinedBytes = 0;
    const std::uint64_t largest = m_device.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    m_firstDefined.clear();
    for (const MemorySpec& spec : scope.pad().memories) {
        Resource& resource = *scope.resource(spec.name);
        usedBytes += resource.parent() ? 0 : resource.sizeBytes();
        if (!spec.isUndefined || !followsUndefined || (spec.keep && scope.inputs().animation.frame > 0))
            continue;
        if (undefinedBytes + resource.sizeBytes() > largest) {
            m_table.gaps.append(phrase("reads of '%1' before it is written were not looked for: the notes on its %2 do "
                                       "not fit on the device",
                                       spec.name, bytesText(resource.sizeBytes())));
            continue;
        }
        m_firstDefined[&MemoryView::of(resource).allocation] = undefinedBytes;
        undefinedBytes += resource.sizeBytes();
    }
    if (undefinedBytes > 0) {
        m_defined = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, undefinedBytes);
        m_device.queue.enqueueFillBuffer(m_defined, cl_uchar{}, 0, undefinedBytes);
    }
    const std::uint64_t total = m_device.limit("CL_DEVICE_GLOBAL_MEM_SIZE");
    const std::uint64_t spare = total - std::min(total, usedBytes + undefinedBytes);
    m_mostCells =
        std::min({spare / 2, largest, m_device.description.isGpu() ? largest : mostShadowBytesOnCpu}) / cellBytes;
}

/// The smallest piece that the kernel can touch through the argument.
std::uint64_t ShadowMemory::pieceBytes(const BoundArgument& bound) const
{
    std::uint64_t sizesAndOffsets = m_table.finestBytes;
    const std::function<void(const ElementType&)> add = [&](const ElementType& type) {
        sizesAndOffsets |= type.sizeBytes;
        for (const Member& member : type.members) {
            sizesAndOffsets |= member.offset;
            add(*member.type);
        }
    };
    if (bound.type)
        add(*bound.type);
    return std::uint64_t{1} << std::countr_zero(sizesAndOffsets);
}

/// Arguments that share a buffer share its cells. One that the launch only reads needs none.
void ShadowMemory::addBufferCells(const BoundLaunch& launch, std::uint64_t mostCells, Layout& layout)
{
    struct Need {
        const Allocation* allocation;
        QString name;
        std::uint64_t pieceBytes = 8;
        bool mayBeWritten = false;

        std::uint64_t cells() const
        {
            const Allocation::Shape& shape = allocation->shape();
            return shape.isImage() ? shape.extent.count() : (shape.sizeBytes + pieceBytes - 1) / pieceBytes;
        }
    };
    std::vector<Need> needs;
    for (const BoundArgument& bound : launch.arguments) {
        const MemoryView* view = memoryOf(bound);
        if (!view)
            continue;
        auto need = std::ranges::find(needs, &view->allocation, &Need::allocation);
        if (need == needs.end())
            need = needs.insert(need, {&view->allocation, view->name});
        const bool isImage = bound.kind == Argument::Kind::Image; // a pixel is one piece
        need->pieceBytes = isImage ? 1 : std::min(need->pieceBytes, pieceBytes(bound));
        need->mayBeWritten |= !bound.argument.isReadOnly || (m_table.mayDropConst && !isImage);
    }
    std::erase_if(needs, [](const Need& need) { return !need.mayBeWritten; });
    std::ranges::stable_sort(needs, {}, &Need::cells);
    for (const Need& need : needs) {
        if (layout.firstLocalCell + need.cells() > mostCells) {
            m_table.gaps.append(
                phrase("races for '%1' were not looked for: its shadow memory would take %2, and there is "
                       "room for %3; try a smaller size",
                       need.name, bytesText(need.cells() * cellBytes),
                       bytesText((mostCells - layout.firstLocalCell) * cellBytes)));
            continue;
        }
        for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
            if (const MemoryView* view = memoryOf(launch.arguments[index]);
                view && &view->allocation == need.allocation)
                layout.shares[index] = {hasCellsFlag | std::countr_zero(need.pieceBytes),
                                        layout.firstLocalCell + view->offsetBytes / need.pieceBytes};
        }
        layout.firstLocalCell += need.cells();
    }
}

void ShadowMemory::addLocalCells(const BoundLaunch& launch, Layout& layout) const
{
    layout.cellsPerGroup = m_table.localCells.value(launch.signature.name);
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
        if (const BoundArgument& bound = launch.arguments[index]; bound.kind == Argument::Kind::Local) {
            layout.shares[index] = {hasCellsFlag | isLocalFlag | std::countr_zero(pieceBytes(bound)),
                                    layout.cellsPerGroup};
            layout.cellsPerGroup += (bound.localBytes + pieceBytes(bound) - 1) / pieceBytes(bound);
        }
    }
}

void ShadowMemory::addDefinedBytes(const BoundLaunch& launch, Layout& layout)
{
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
        const MemoryView* view = memoryOf(launch.arguments[index]);
        if (!view || !m_firstDefined.contains(&view->allocation))
            continue;
        const std::uint64_t first = m_firstDefined[&view->allocation];
        for (const auto& [start, end] : view->allocation.takeHostWrites())
            m_device.queue.enqueueFillBuffer(m_defined, cl_uchar{1}, first + start, end - start);
        layout.shares[index].flags |= mayBeUndefinedFlag;
        layout.shares[index].firstDefined = first + view->offsetBytes;
    }
}

void ShadowMemory::clear(std::uint64_t cells)
{
    if (cells > m_cellCount) {
        m_device.queue.finish();
        m_cells = {};
        m_cells = cl::Buffer(m_device.context, CL_MEM_READ_WRITE, cells * cellBytes);
        m_cellCount = cells;
    }
    if (cells > 0)
        m_device.queue.enqueueFillBuffer(m_cells, cl_uint4{}, 0, cells * cellBytes);
}

ShadowMemory::Layout ShadowMemory::layOut(const BoundLaunch& launch)
{
    Layout layout{std::vector<Share>(launch.arguments.size())};
    const std::uint64_t groups = launch.groups().count();
    if (groups * launch.local.count() > mostStampedItems) {
        m_table.gaps.append(phrase("races and unset local memory were not looked for in '%1', as it has more than %2 "
                                   "work-items; try a smaller size",
                                   launch.signature.name, mostStampedItems));
    } else {
        addLocalCells(launch, layout);
        // The first groups tell most of what there is to tell about local memory, so it gives way to the buffers.
        addBufferCells(launch, m_mostCells - std::min(groups * layout.cellsPerGroup, m_mostCells / 8), layout);
        layout.groups =
            std::min(groups, (m_mostCells - layout.firstLocalCell) / std::max<std::uint64_t>(layout.cellsPerGroup, 1));
        clear(layout.firstLocalCell + layout.groups * layout.cellsPerGroup);
    }
    addDefinedBytes(launch, layout);
    m_table.gaps.removeDuplicates();
    return layout;
}

} // namespace kp
