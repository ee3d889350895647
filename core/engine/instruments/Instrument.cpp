#include "core/engine/instruments/Instrument.h"

namespace kp {
namespace {

cl::NDRange toRange(const Extent& extent)
{
    if (extent.dimensions == 1)
        return {extent.width()};
    return extent.dimensions == 2 ? cl::NDRange(extent.width(), extent.height())
                                  : cl::NDRange(extent.width(), extent.height(), extent.depth());
}

} // namespace

WorkItem BoundLaunch::firstItem() const
{
    WorkItem first{};
    for (int axis = 0; offset && axis < offset->dimensions; ++axis)
        first[axis] = offset->axes[axis];
    return first;
}

Extent BoundLaunch::groups() const
{
    Extent counts = global;
    for (std::size_t axis = 0; axis < counts.axes.size(); ++axis)
        counts.axes[axis] = (global.axes[axis] + local.axes[axis] - 1) / local.axes[axis];
    return counts;
}

void BoundLaunch::narrowTo(const WorkItem& group)
{
    Extent start = global;
    for (int axis = 0; axis < global.dimensions; ++axis) {
        const std::uint64_t skipped = group[axis] * local.axes[axis];
        start.axes[axis] = (offset ? offset->axes[axis] : 0) + skipped;
        global.axes[axis] = local.axes[axis] = std::min(local.axes[axis], global.axes[axis] - skipped);
    }
    offset = start;
}

void BoundLaunch::enqueue(const cl::CommandQueue& queue, cl::Event* event) const
{
    queue.enqueueNDRangeKernel(kernel, offset ? toRange(*offset) : cl::NullRange, toRange(global),
                               local.count() > 0 ? toRange(local) : cl::NullRange, nullptr, event);
}

} // namespace kp
