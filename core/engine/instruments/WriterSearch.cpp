#include "core/engine/instruments/WriterSearch.h"

#include "core/data/Phrase.h"

namespace kp {

void WriterSearch::beginFrame(Scope& scope)
{
    m_scope = &scope;
    m_resource = scope.resource(m_element.memory);
    if (!m_resource)
        throw InputError(phrase("the pad has no buffer or image '%1'%2", m_element.memory,
                                suggestion(m_element.memory, namesOf(scope.pad().memories))));
    std::erase_if(m_writers, [&](const auto& entry) {
        return std::ranges::none_of(scope.pad().memories, [&](const MemorySpec& spec) {
            return spec.keep && &MemoryView::of(*scope.resource(spec.name)).allocation == entry.first;
        });
    });
}

QString WriterSearch::title() const
{
    QStringList numbers;
    for (const std::uint64_t number : m_element.at)
        numbers.append(toText(number));
    return phrase("%1[%2]", m_element.memory, numbers.join(", "));
}

std::uint64_t WriterSearch::index() const
{
    std::uint64_t index = 0;
    for (std::size_t axis = std::min<std::size_t>(m_element.at.size(), 3); axis-- > 0;)
        index = index * m_resource->extent().axes[axis] + m_element.at[axis];
    return index;
}

std::uint64_t WriterSearch::elementBytes() const
{
    return m_resource->spec().isImage ? 16 : m_resource->type()->sizeBytes;
}

/// In its allocation.
std::uint64_t WriterSearch::startBytes() const
{
    return MemoryView::of(*m_resource).offsetBytes + index() * m_resource->type()->sizeBytes;
}

std::uint64_t WriterSearch::endIn(const BoundArgument& bound, bool followsSwaps) const
{
    if (!bound.resource)
        return 0;
    const MemoryView& own = MemoryView::of(*m_resource);
    const MemoryView& given = MemoryView::of(*bound.resource);
    const bool maySwap = followsSwaps && !m_resource->parent() && !bound.resource->parent() &&
                         bound.resource->spec().isImage == m_resource->spec().isImage &&
                         bound.resource->type()->hasLayoutOf(*m_resource->type());
    const std::uint64_t end = own.offsetBytes + (index() + 1) * elementBytes();
    return (maySwap || &own.allocation == &given.allocation) && end > given.offsetBytes ? end - given.offsetBytes : 0;
}

void WriterSearch::noteScriptWrites()
{
    for (const MemorySpec& spec : m_scope->pad().memories) {
        Allocation& allocation = MemoryView::of(*m_scope->resource(spec.name)).allocation;
        for (const auto& [start, end] : allocation.takeHostWrites()) {
            if (start < startBytes() + m_resource->type()->sizeBytes && startBytes() < end)
                m_writers[&allocation] = {};
        }
    }
}

void WriterSearch::noteWriter(const Resource& written, Trace found)
{
    const Allocation* allocation = &MemoryView::of(written).allocation;
    const bool hasName = allocation == &MemoryView::of(*m_resource).allocation;
    found.element = {hasName ? m_element.memory : written.spec().name, {index()}};
    m_writers[allocation] = std::move(found);
}

Trace WriterSearch::writer()
{
    const Extent& extent = m_resource->extent();
    const Extent bounds = m_element.at.size() == 1 ? Extent(extent.count()) : extent;
    for (std::size_t axis = 0; axis < m_element.at.size(); ++axis) {
        if (std::cmp_greater_equal(axis, bounds.dimensions) || m_element.at[axis] >= bounds.axes[axis])
            throw InputError(phrase("there is no %1: '%2' has the size %3", title(), m_element.memory, extent));
    }
    noteScriptWrites();
    const auto found = m_writers.find(&MemoryView::of(*m_resource).allocation);
    if (found == m_writers.end())
        throw InputError(phrase("no work-item wrote %1; it still has its initial value", title()));
    if (!found->second.item)
        throw InputError(phrase("%1 was last written by the pad's script, not by a work-item", title()));
    return found->second;
}

} // namespace kp
