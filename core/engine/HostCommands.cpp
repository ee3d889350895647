#include "core/engine/HostCommands.h"

#include "core/engine/RunMemory.h"
#include "core/pad/PadReader.h"

#include <kernelpad/buffer.hpp>

#include <cstring>

namespace kp {
namespace {

using kernelpad::Coordinates;

/// One end of a copy: a place in an image, or rows in a buffer.
struct CopyEnd {
    AnyImage image;
    Coordinates origin{};
    cl::Buffer buffer;
    std::size_t offsetBytes = 0;
    std::size_t rowPitch = 0; ///< 0: the rows follow each other without gaps
    std::size_t slicePitch = 0;
};

/// A number counts elements from the start, and a list gives coordinates.
Coordinates originIn(Scope& scope, const Value& origin, const Extent& whole)
{
    if (!origin)
        return {};
    const Extent given = scope.extent(origin, {});
    if (origin.isList())
        return {given.width(), given.dimensions > 1 ? given.height() : 0, given.dimensions > 2 ? given.depth() : 0};
    const std::uint64_t row = given.width() / whole.width();
    return whole.dimensions == 1
               ? Coordinates{given.width(), 0, 0}
               : Coordinates{given.width() % whole.width(), row % whole.height(), row / whole.height()};
}

/// All that lies after the origin.
Extent restOf(Scope& scope, Resource& resource, const Value& origin, bool asRectangle)
{
    if (!asRectangle)
        return Extent(resource.extent().count() -
                      std::min(resource.extent().count(), origin ? scope.count(origin, {}) : 0));
    Extent rest = resource.extent();
    const Coordinates start = originIn(scope, origin, rest);
    for (std::size_t axis = 0; axis < start.size(); ++axis)
        rest.axes[axis] -= std::min(rest.axes[axis], start[axis]);
    return rest;
}

Extent copySize(Scope& scope, Resource& from, Resource& to, const Value& options)
{
    Resource* image = from.spec().isImage ? &from : to.spec().isImage ? &to : nullptr;
    if (options["size"]) {
        const Extent size = scope.extent(options["size"], {});
        return image && size.dimensions == 1 && size.count() == image->extent().count() ? image->extent() : size;
    }
    if (image && !from.spec().isImage && from.extent().dimensions == 1)
        return restOf(scope, to, options["to"], true);
    return restOf(scope, from, options["from"], image || options["from"].isList() || options["to"].isList());
}

CopyEnd copyEnd(Scope& scope, Resource& resource, const Value& origin, const Extent& size, std::size_t elementBytes)
{
    MemoryView& view = MemoryView::of(resource);
    const bool isImage = resource.spec().isImage;
    const Extent whole =
        resource.type()->sizeBytes == elementBytes ? resource.extent() : Extent(resource.sizeBytes() / elementBytes);
    const Coordinates start = originIn(scope, origin, whole);
    const bool isFlat = !isImage && (whole.dimensions == 1 || (size.dimensions == 1 && !origin.isList()));
    bool fits = true;
    for (std::size_t axis = 0; axis < start.size(); ++axis)
        fits &= start[axis] <= whole.axes[axis] && (isFlat || size.axes[axis] <= whole.axes[axis] - start[axis]);
    const std::uint64_t first = (start[2] * whole.height() + start[1]) * whole.width() + start[0];
    if (!fits || first > whole.count() || size.count() > whole.count() - first) {
        throw InputError(phrase("%1 elements from %2 on do not fit in '%3', which has %4", size,
                                origin ? toToml(origin) : "0", resource.spec().name, whole));
    }

    view.allocation.flush(view.name, view.log);
    if (isImage)
        return {view.allocation.image(), start};
    CopyEnd end{.buffer = view.allocation.padded(),
                .offsetBytes = view.allocation.paddingBytes() + view.offsetBytes + first * elementBytes};
    if (!isFlat) {
        end.rowPitch = whole.width() * elementBytes;
        end.slicePitch = end.rowPitch * whole.height();
    }
    return end;
}

HostStep copyStep(const Transcript& transcript, const CopyEnd& from, const CopyEnd& to, const Extent& size,
                  std::size_t elementBytes)
{
    const auto kindOf = [](const CopyEnd& end) { return end.image() ? "image" : "buffer"; };
    const bool isRectangle = !from.image() && !to.image() && (from.rowPitch || to.rowPitch);
    HostStep step{isRectangle ? "copy_rectangle" : phrase("copy_%1_to_%2", kindOf(from), kindOf(to))};
    for (const CopyEnd* end : {&from, &to}) {
        step.names.append(transcript.nameOf(end->image() ? end->image() : end->buffer()));
        step.numbers.push_back(end->image() ? std::vector<std::uint64_t>(end->origin.begin(), end->origin.end())
                               : isRectangle
                                   ? std::vector<std::uint64_t>{end->offsetBytes, end->rowPitch, end->slicePitch}
                                   : std::vector<std::uint64_t>{end->offsetBytes});
    }
    step.numbers.push_back(from.image() || to.image() ? regionOf(size)
                           : isRectangle ? regionOf({size.width() * elementBytes, size.height(), size.depth()})
                                         : std::vector{size.bytes(elementBytes)});
    return step;
}

/// OpenCL copies between a buffer and an image only without gaps between the rows.
void enqueueCopy(const CopyEnd& from, const CopyEnd& to, const Extent& size, std::size_t elementBytes,
                 const cl::CommandQueue& queue, cl::Event* event)
{
    if (from.image() && to.image()) {
        queue.enqueueCopyImage(from.image, to.image, from.origin, to.origin, size.axes, nullptr, event);
    } else if (from.image()) {
        queue.enqueueCopyImageToBuffer(from.image, to.buffer, from.origin, size.axes, to.offsetBytes, nullptr, event);
    } else if (to.image()) {
        queue.enqueueCopyBufferToImage(from.buffer, to.image, from.offsetBytes, to.origin, size.axes, nullptr, event);
    } else if (!from.rowPitch && !to.rowPitch) {
        queue.enqueueCopyBuffer(from.buffer, to.buffer, from.offsetBytes, to.offsetBytes, size.bytes(elementBytes),
                                nullptr, event);
    } else {
        queue.enqueueCopyBufferRect(from.buffer, to.buffer, Coordinates{from.offsetBytes, 0, 0},
                                    Coordinates{to.offsetBytes, 0, 0},
                                    Coordinates{size.width() * elementBytes, size.height(), size.depth()},
                                    from.rowPitch, from.slicePitch, to.rowPitch, to.slicePitch, nullptr, event);
    }
}

/// The element size that the copy counts in. A buffer of scalars may go whole into an image of vectors, and back.
std::size_t copyElementBytes(Resource& from, Resource& to, bool isWhole)
{
    const auto isFloat = [](Resource& resource) {
        return resource.type()->leaves.front().scalar.encoding == Scalar::Encoding::Float;
    };
    const bool sizesFit =
        from.type()->sizeBytes == to.type()->sizeBytes ||
        (isWhole && from.sizeBytes() == to.sizeBytes() && !(from.spec().isImage && to.spec().isImage));
    if (!sizesFit || isFloat(from) != isFloat(to)) {
        throw InputError(phrase("it does not convert, but '%1' holds %2 and '%3' holds %4", from.spec().name,
                                from.type()->name, to.spec().name, to.type()->name));
    }
    return (to.spec().isImage ? to : from).type()->sizeBytes;
}

} // namespace

Resource& resourceArgument(Scope& scope, const std::vector<Value>& arguments, std::size_t index)
{
    const Value value = index < arguments.size() ? arguments[index] : Value();
    Resource* resource = value.kind == Value::Kind::Resource ? scope.resource(value.text) : nullptr;
    if (!resource)
        throw InputError(phrase("argument %1 must be a buffer or an image, not %2", index + 1, value.kindText()));
    return *resource;
}

void fillCommand(Scope& scope, const std::vector<Value>& arguments)
{
    Resource& target = resourceArgument(scope, arguments, 0);
    if (arguments.size() != 2 || !arguments[1])
        throw InputError("it takes a buffer or an image, and a value");
    Array contents(target.type(), target.extent());
    scope.fill(contents, arguments[1], target.extent());
    std::memcpy(target.write(0, contents.sizeBytes()), contents.data(), contents.sizeBytes());
}

void copyCommand(Scope& scope, const std::vector<Value>& arguments, EventLog& log)
{
    Resource& from = resourceArgument(scope, arguments, 0);
    Resource& to = resourceArgument(scope, arguments, 1);
    const Value options = arguments.size() > 2 && arguments[2] ? arguments[2] : Value::emptyTable();
    if (!options.isTable())
        throw InputError(phrase("argument 3 must be a table with from, to or size, not %1", options.kindText()));
    requireKeys(options, {"from", "to", "size"}, "its options");

    const std::size_t elementBytes = copyElementBytes(from, to, options.keys.isEmpty());
    const Extent size = from.type()->sizeBytes == elementBytes ? copySize(scope, from, to, options) : to.extent();
    const CopyEnd source = copyEnd(scope, from, options["from"], size, elementBytes);
    const CopyEnd target = copyEnd(scope, to, options["to"], size, elementBytes);
    if (size.count() == 0)
        return;

    const QString name = from.spec().name + " → " + to.spec().name;
    Allocation& changed = MemoryView::of(to).allocation;
    const bool mayOverlap = &MemoryView::of(from).allocation == &changed;
    const bool isDirect = source.image() && target.image()
                              ? from.type()->name == to.type()->name
                              : !(source.image() || target.image()) || !(source.rowPitch || target.rowPitch);
    const auto copy = [&](const CopyEnd& start, const CopyEnd& end) {
        if (log.transcript())
            log.transcript()->add(copyStep(*log.transcript(), start, end, size, elementBytes));
        enqueueCopy(start, end, size, elementBytes, log.queue(), log.add(name, CommandKind::Copy));
    };
    if (isDirect && !mayOverlap) {
        copy(source, target);
    } else {
        const CopyEnd between{
            .buffer = cl::Buffer(log.queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, size.bytes(elementBytes))};
        if (log.transcript())
            log.transcript()->declare(between.buffer(), "copy_stage",
                                      {"buffer", {}, {{size.bytes(elementBytes)}}, {"MEM_READ_WRITE"}}, true);
        copy(source, between);
        copy(between, target);
    }
    changed.markChanged();
    for (std::uint64_t row = 0; target.buffer() && row < size.height() * size.depth(); ++row) {
        const std::uint64_t rowBytes = size.width() * elementBytes;
        const std::uint64_t start =
            target.offsetBytes - changed.paddingBytes() +
            (target.rowPitch ? row % size.height() * target.rowPitch + row / size.height() * target.slicePitch
                             : row * rowBytes);
        changed.noteHostWrite(start, start + rowBytes);
    }
}

} // namespace kp
