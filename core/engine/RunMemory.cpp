#include "core/engine/RunMemory.h"

#include "core/data/Coverage.h"
#include "core/engine/ImageSupport.h"
#include "core/protocol/PartialResult.h"
#include "core/protocol/system/Blob.h"
#include "core/protocol/system/SharedMemory.h"

#include <cstring>
#include <numeric>

namespace kp {
namespace {

constexpr std::uint64_t resultAlignment = 4096;

std::uint64_t alignedUp(std::uint64_t bytes)
{
    return (bytes + resultAlignment - 1) / resultAlignment * resultAlignment;
}

Resource* ownerOf(Resource* resource)
{
    return resource->parent() ? resource->parent() : resource;
}

std::int64_t elementAt(std::int64_t offset, Resource& resource)
{
    const auto size = static_cast<std::int64_t>(resource.type()->sizeBytes);
    return (offset < 0 ? offset - size + 1 : offset) / size;
}

QString describeDamage(const Guards::Damage& damage, Resource& resource)
{
    const std::int64_t first = elementAt(damage.first, resource);
    const std::int64_t last = elementAt(damage.last, resource);
    return phrase("wrote %1 of '%2', at %3; it has %4", first < 0 ? "before the start" : "past the end",
                  resource.spec().name,
                  first == last ? phrase("index %1", first) : phrase("indices %1 to %2", first, last),
                  counted(resource.extent().count(), "element"));
}

} // namespace

const std::byte* MemoryView::read(std::uint64_t offset, std::uint64_t sizeBytes)
{
    return snapshot ? snapshot + offset : allocation.read(offsetBytes + offset, sizeBytes, name, log);
}

std::byte* MemoryView::write(std::uint64_t offset, std::uint64_t sizeBytes)
{
    return allocation.write(offsetBytes + offset, sizeBytes, name, log);
}

RunMemory::RunMemory(Scope& scope, DeviceState& device, EventLog& log, const RunOptions& options, QByteArray runKey)
    : m_scope(scope), m_device(device), m_log(log), m_wantsGuards(options.hasGuardZones()), m_runKey(std::move(runKey))
{
    for (const MemorySpec& spec : scope.pad().memories) {
        m_resources.push_back(scope.resource(spec.name));
        if (spec.keep)
            m_kept.insert({spec.name, spec.parent.text});
    }
    const auto isGone = [&](const auto& entry) {
        return !scope.resource(entry.first) || scope.resource(entry.first)->parent();
    };
    std::erase_if(device.allocations, isGone);
    std::erase_if(device.contents.entries, isGone);

    // Sizes first, before any memory is taken; then all contents, while formulas still see the initial ones.
    checkTotalSize();
    for (Resource* resource : m_resources)
        resource->initial();
    for (Resource* resource : m_resources) {
        if (!resource->parent())
            allocate(*resource, scope.inputs().animation.frame > 0);
    }
    for (Resource* resource : m_resources) {
        if (resource->parent())
            cutSubBuffer(*resource);
    }
    const auto* flipping = options.as<FlippedRun>();
    if (Resource* resource = flipping ? scope.resource(flipping->memory) : nullptr) {
        const Array flipped = withLowestBitsFlipped(resource->initial());
        std::memcpy(resource->write(0, flipped.sizeBytes()), flipped.data(), flipped.sizeBytes());
    }
}

Allocation::Shape RunMemory::shapeOf(Resource& resource) const
{
    Allocation::Shape shape{resource.sizeBytes(), resource.spec().access, resource.spec().memory, m_wantsGuards};
    if (resource.spec().isImage) {
        shape.imageKind = resource.imageKind();
        shape.imageFormat = resource.imageFormat().text();
        shape.extent = resource.extent();
    }
    return shape;
}

void RunMemory::checkTotalSize() const
{
    std::uint64_t total = 0;
    for (Resource* resource : m_resources) {
        const MemorySpec& spec = resource->spec();
        const std::uint64_t size = resource->sizeBytes();
        total += resource->parent() ? 0 : size;
        if (const std::uint64_t limit = m_device.limit("CL_DEVICE_GLOBAL_MEM_SIZE"); total > limit) {
            throw InputError(phrase("with %1, the pad needs %2, but the device has %3", spec.title(),
                                    bytesText(total, limit), bytesText(limit, total)),
                             spec.place);
        }
        if (spec.isImage) {
            blame(spec.place, spec.title(), [&] {
                checkImage(m_device.context, m_device.description.properties, resource->imageKind(),
                           resource->imageFormat(), resource->extent(), spec.access);
            });
        }
    }
}

void RunMemory::allocate(Resource& resource, bool continuesAnimation)
{
    const MemorySpec& spec = resource.spec();
    std::unique_ptr<Allocation>& allocation = m_device.allocations[spec.name];
    const bool fits = allocation && allocation->shape() == shapeOf(resource);
    if (!fits) {
        allocation.reset();
        allocation = std::make_unique<Allocation>(m_device, shapeOf(resource));
        if (m_log.transcript())
            allocation->declareIn(*m_log.transcript(), spec.name);
    }
    if (fits && m_kept.contains(spec.name) && continuesAnimation)
        allocation->exposeTo(m_runKey);
    else
        allocation->reset(resource.startsAtZero() ? Array() : resource.initial(), resource.contentKey(), m_runKey,
                          spec.name, m_log);

    MemoryView& view = m_views.emplace_back(*allocation, m_log, spec.name);
    view.handle = allocation->handle();
    resource.attach(&view);
}

void RunMemory::cutSubBuffer(Resource& resource)
{
    const MemorySpec& spec = resource.spec();
    const std::uint64_t offset = resource.offsetBytes();
    const std::uint64_t alignment = std::max<std::uint64_t>(m_device.limit("CL_DEVICE_MEM_BASE_ADDR_ALIGN") / 8, 1);
    if (offset % alignment != 0) {
        const std::uint64_t size = resource.parent()->type()->sizeBytes;
        throw InputError(
            phrase("%1: the offset %2 is %3 bytes, but this device's sub-buffers start at multiples of %4 bytes; "
                   "use a multiple of %5 elements",
                   spec.title(), offset / size, offset, alignment, std::lcm(alignment, size) / size),
            spec.offset.place);
    }
    MemoryView& view = m_views.emplace_back(MemoryView::of(*resource.parent()).allocation, m_log, spec.name);
    view.offsetBytes = offset;
    view.handle = view.allocation.subBuffer(offset, resource.sizeBytes(), spec.access);
    if (Transcript* transcript = m_log.transcript())
        transcript->declare(
            view.handle(), spec.name,
            {"sub_buffer", {transcript->nameOf(view.allocation.padded()())}, {{offset}, {resource.sizeBytes()}}}, true);
    resource.attach(&view);
}

void RunMemory::swap(Resource& first, Resource& second)
{
    for (Resource* resource : m_resources) {
        for (const Resource* swapped : {&first, &second}) {
            if (resource->parent() && (resource == swapped || resource->parent() == swapped))
                throw InputError(
                    phrase("'%1' is a sub-buffer or the parent of one, so it cannot be swapped", swapped->spec().name));
        }
    }
    if (first.spec().isImage != second.spec().isImage || !first.type()->hasLayoutOf(*second.type()) ||
        (first.spec().isImage &&
         (first.type()->name != second.type()->name || first.imageKind() != second.imageKind()))) {
        throw InputError(phrase("it needs equal types, but %1 holds %2 and %3 holds %4", first.spec().title(),
                                first.type()->name, second.spec().title(), second.type()->name));
    }
    std::swap(MemoryView::of(first).name, MemoryView::of(second).name);
    std::swap(m_device.allocations[first.spec().name], m_device.allocations[second.spec().name]);
    first.swapWith(second);
}

void RunMemory::inspectGuards(const QString& culprit, const Place& place, std::vector<Finding>& findings)
{
    m_log.finish();
    for (Resource* resource : m_resources) {
        if (resource->parent())
            continue;
        for (const Guards::Damage& damage : MemoryView::of(*resource).allocation.inspectGuards(m_log.queue())) {
            const Finding finding{Finding::Kind::OutOfBounds, culprit + ' ' + describeDamage(damage, *resource),
                                  resource->spec().name, place, elementAt(damage.first, *resource)};
            const bool isRepeat = std::ranges::any_of(findings, [&](const Finding& known) {
                return known.buffer == finding.buffer && (known.message == finding.message || !place.line);
            });
            if (!isRepeat)
                findings.push_back(finding);
        }
    }
}

void RunMemory::makeRoomForResults()
{
    std::uint64_t total = 0;
    for (Resource* resource : m_resources)
        total += resource->parent() ? 0 : resource->sizeBytes();
    if (total <= hugeBytes || !m_device.description.isCpu() || m_scope.inputs().animation.frame > 0)
        return;
    // Any name may stand for any buffer, so one mention keeps them all.
    const auto namesInitial = [](const CheckSpec& check) {
        return toToml(Value::ofList({check.equals, check.values, check.that, check.start, check.count, check.atol,
                                     check.rtol, check.ulp}))
            .contains("initial");
    };
    const auto isOfInitial = [](const ParamSpec& param) { return param.value.text.contains("initial"); };
    if (std::ranges::any_of(m_scope.pad().checks, namesInitial) ||
        std::ranges::any_of(m_scope.pad().params, isOfInitial))
        return;
    for (Resource* resource : m_resources) {
        if (resource->startsAtZero() || resource->parent() || resource->sizeBytes() < hugeBytes / 16)
            continue;
        const bool needsHash = MemoryView::of(*resource).allocation.hasInitialContents();
        m_releasedHashes[resource] =
            needsHash ? hashOf({resource->initial().data(), static_cast<qsizetype>(resource->initial().sizeBytes())})
                      : QByteArray();
        resource->releaseInitial();
    }
}

std::vector<MemoryResult> RunMemory::readBack(const RunRequest& request, SharedMemory& shared)
{
    const auto isWanted = [&](const Resource* resource) {
        return !request.options.wanted || request.options.wanted->contains(resource->spec().name);
    };
    std::map<Resource*, bool> isSent; // for each allocation to read
    for (Resource* resource : m_resources) {
        if (isWanted(resource))
            isSent[ownerOf(resource)] |=
                !needsOnlyPreviews(request.options) || request.options.sending.names.contains(resource->spec().name);
    }
    std::uint64_t total = 0;
    for (const auto& [owner, sent] : isSent)
        total += sent ? alignedUp(owner->sizeBytes()) : 0;
    std::byte* room = shared.reserveToFill(total);
    for (const auto& [owner, sent] : isSent) {
        // Memory of our own has large pages, and so is filled much faster.
        m_copies[owner] = sent ? Array(owner->type(), owner->extent(), {std::shared_ptr<std::byte>(), room})
                               : Array(owner->type(), owner->extent());
        room += sent ? alignedUp(owner->sizeBytes()) : 0;
        MemoryView::of(*owner).allocation.download(m_copies[owner].data(), owner->spec().name, m_log);
    }
    m_log.finish();

    for (const auto& [owner, copy] : m_copies)
        compareWithInitial(*owner, copy.data());
    std::vector<MemoryResult> results;
    results.reserve(m_resources.size());
    for (Resource* resource : m_resources) {
        const Array contents = isWanted(resource)
                                   ? m_copies[ownerOf(resource)].view(resource->type(), resource->extent(),
                                                                      MemoryView::of(*resource).offsetBytes)
                                   : Array();
        results.push_back(resultOf(*resource, contents, request));
    }
    return results;
}

bool RunMemory::isUnchanged()
{
    constexpr std::uint64_t mostBytes = 16 << 20;
    constexpr std::uint64_t firstBytes = 4096;
    RunResult unlisted; // these reads are not among the pad's events
    EventLog log(m_log.queue(), unlisted, false);
    const auto isAsItBegan = [&](Resource* resource) {
        const MemoryView& view = MemoryView::of(*resource);
        if (resource->parent() || (view.allocation.hasInitialContents() && view.origin == resource->spec().name))
            return true;
        if (m_releasedHashes.contains(resource))
            return false;
        const Array& initial = resource->initial();
        const auto isEqualUpTo = [&](std::uint64_t bytes) {
            return std::memcmp(view.snapshot ? view.snapshot : view.allocation.read(0, bytes, {}, log), initial.data(),
                               bytes) == 0;
        };
        const std::uint64_t bytes = resource->sizeBytes();
        return bytes == initial.sizeBytes() && bytes <= mostBytes && isEqualUpTo(std::min(bytes, firstBytes)) &&
               isEqualUpTo(bytes);
    };
    return !m_resources.empty() && std::ranges::all_of(m_resources, isAsItBegan);
}

/// A kernel can cast `const` away, and the next run must not start from what it wrote.
void RunMemory::compareWithInitial(Resource& owner, const std::byte* contents)
{
    const MemoryView& view = MemoryView::of(owner);
    const auto isEqual = [&] {
        if (m_releasedHashes.contains(&owner))
            return m_releasedHashes[&owner] == hashOf({contents, static_cast<qsizetype>(owner.sizeBytes())});
        const Array& initial = owner.initial();
        return initial.sizeBytes() == owner.sizeBytes() &&
               std::memcmp(contents, initial.data(), initial.sizeBytes()) == 0;
    };
    if (view.allocation.hasInitialContents())
        view.allocation.noteComparison(view.origin == owner.spec().name && isEqual());
}

void RunMemory::transcribeResult(const MemoryResult& result, const MemoryView& view)
{
    Transcript& transcript = *m_log.transcript();
    const bool hasNoBuffer = !view.allocation.padded()();
    transcript.add({"result",
                    {transcript.nameOf(result.isImage && !hasNoBuffer ? view.allocation.padded()() : view.handle())},
                    std::vector(hasNoBuffer ? 1 : 0, regionOf(result.extent)),
                    {result.name},
                    result.contents.view(result.type, Extent(std::min<std::uint64_t>(result.extent.count(), 8)))});
}

MemoryResult RunMemory::resultOf(Resource& resource, const Array& contents, const RunRequest& request)
{
    const MemorySpec& spec = resource.spec();
    MemoryView& view = MemoryView::of(resource);
    MemoryResult result{.name = spec.name,
                        .isImage = spec.isImage,
                        .isWritten = !view.allocation.hasInitialContents() || view.origin != spec.name,
                        .show = spec.show,
                        .type = resource.type(),
                        .extent = resource.extent(),
                        .initialExtent = resource.initialExtent(),
                        .initialKey = resource.startsAtZero() ? QByteArray() : resource.contentKey(),
                        .workGroup = view.workGroup,
                        .origin = view.origin,
                        .delivery = MemoryResult::Delivery::NotWanted};
    view.snapshot = contents.data();
    if (contents.isNull())
        return result;
    const bool isInitialKnown = std::ranges::count(request.knownInitials, result.initialKey) > 0;
    if (isInitialKnown && !result.isWritten) {
        result.delivery = MemoryResult::Delivery::AsKnown;
        return result;
    }
    result.delivery = MemoryResult::Delivery::Sent;
    result.contents = contents;
    if (m_log.transcript())
        transcribeResult(result, view);
    if (request.options.wantsReferenceData && result.isWritten && !resource.startsAtZero() && !isInitialKnown &&
        !m_releasedHashes.contains(&resource) && resource.initial().sizeBytes() <= hugeBytes)
        result.initial = resource.initial();
    return result;
}

} // namespace kp
